/* The values of the response headers that libcurl leaves to us. Each function takes NULL for a header that
 * was not sent. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The media type, in lower case and without parameters. NULL if the value names none. */
char *ls_header_media_type(const char *content_type);

/* The charset parameter, or NULL. */
char *ls_header_charset(const char *content_type);

/* The URL that a Refresh header leads to after @seconds, or NULL if it only reloads the page. */
char *ls_header_refresh(const char *refresh, guint *seconds);

/* Whether a Content-Encoding lists something that is no kind of compression. */
bool ls_header_has_unknown_coding(const char *content_encoding);
