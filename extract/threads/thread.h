/* Tells a thread by its shape, on any site: most of its content is in elements of one kind, each with an
 * author beside it. */
#pragma once

#include "extract/content/outline.h"
#include "extract/threads/excerpt.h"

/* Each post whole, under its author and date, after any other prose that was @kept. NULL if the page is no
 * thread. Only if it @is_forum do comments count as posts. */
LsExcerpt *ls_thread_excerpt(const LsOutline *outline, const bool *kept, bool is_forum);
