/* Keeps blocks for the company that they are in. */
#pragma once

#include "extract/content/body.h"

/* Paragraphs of the same make, and in the same box, as a kept one beside them. */
void ls_keep_fellow_paragraphs(const LsBody *body);

/* The headings of kept sections, whatever stands between the two. */
void ls_keep_section_headings(const LsBody *body);

/* Questions with their answers, just after the text. Returns the block at which it then ends. */
guint ls_keep_questions(const LsBody *body);
