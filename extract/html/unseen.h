/* What a page holds but a reader would not take for its text: hidden words, hover cards, line numbers. */
#pragma once

#include "extract/html/tree.h"

/* Whether @node is left out of every block, with all that it holds. */
bool ls_is_unseen(const LsTree *tree, guint node, bool in_pre);
