/* A link's subject id: a hash of its url_norm. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char text[22];
} LsLinkId;

bool ls_is_link_id(const char *text);
LsLinkId ls_link_id(const char *url_norm);

/* The error names @field. */
bool ls_check_link_id(const char *field, const char *text, GError **error);

/* The first that stands among @bytes, or NULL. */
char *ls_link_id_find(const void *bytes, size_t length);
