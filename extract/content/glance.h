/* What the first forest is told of each block: how it reads, what it is called, and where it stands. */
#pragma once

#include "extract/content/outline.h"
#include "extract/meta/declared.h"

/* A row for each block. @title is the page's, and may be NULL. */
LsTable *ls_glance(const LsOutline *outline, const LsDeclared *declared, const char *title);
