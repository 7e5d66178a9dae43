/* When two spellings are one tag. */
#pragma once

#include <glib.h>

#define LS_TAG_MAX_BYTES 200

/* A tag's identity: case folded, without a leading '#', its words joined by '-'. "C++", "C#" and "C"
 * stay apart. Empty if @name holds no word. */
char *ls_tag_slug(const char *name);

/* The slug with its plural folded too. Only machine tags are matched this loosely: a user may well
 * mean two things by "window" and "windows". */
char *ls_tag_key(const char *name);
