/* Links as people name them. */
#pragma once

#include <glib.h>

/* The subject id of the link that @text names, by that id or by its address. The link need not exist. */
char *ls_link_id_named(const char *text, GError **error);
