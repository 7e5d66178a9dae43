/* What a page holds but a reader would not take for its text: hidden words, hover cards, line numbers. */
#pragma once

#include "extract/html/tree.h"

/* Whether @node is left out of every block, with all that it holds. */
bool ls_is_unseen(const LsTree *tree, guint node, bool in_pre);

/* Sets @mark in @marks for the line numbers in the code at @pre that no name gives away. */
void ls_mark_counted_lines(const LsTree *tree, guint pre, guint8 *marks, guint8 mark);
