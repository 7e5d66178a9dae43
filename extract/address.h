/* The addresses that a page holds, made absolute and harmless. */
#pragma once

#include <glib.h>

/* @reference resolved against @base; either may be NULL. NULL unless the result is http or https. */
GUri *ls_address_parse(GUri *base, const char *reference);

/* The same as text, without a user name or password. */
char *ls_address_resolve(GUri *base, const char *reference);
