#pragma once

/* Exports often give a link its own URL for a title, credentials and all. This is a copy of @title, without
 * what ls_url_for_public() leaves out if it is such a one. It may be NULL. */
char *ls_title_for_public(const char *title);
