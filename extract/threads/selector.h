/* Names for elements, in a small part of the notation of style sheets. */
#pragma once

#include "extract/html/tree.h"

/* @selector lists alternatives with spaces between them. Each is "#id", ".class" or ".several.classes".
 * A name that ends in "*" may go on. The name of a tag must stand alone. NULL matches nothing. */
bool ls_selector_matches(const LsTree *tree, guint node, const char *selector);

/* The first match inside @scope, or 0. */
guint ls_selector_find(const LsTree *tree, guint scope, const char *selector);
