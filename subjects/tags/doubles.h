/* When two tags say the same thing. Nothing here is stored, so the rules may change freely. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The key without its hyphens, which `e-books` and `ebook` share. */
char *ls_tag_letters(const char *name);

/* The letters of @name and of every tag that doubles it: `gaming` for `games`, `electricvehicle` for `ev`. */
GPtrArray *ls_tag_doubles(const char *name);

bool ls_tags_are_doubles(const char *one, const char *other);

/* NULL for a single word. They are only a hint: `hr` is not always short for `home-repair`. */
char *ls_tag_initials(const char *name);
