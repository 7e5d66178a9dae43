/* What holds for any page, though the labelled ones are too few or too much at odds to teach it. */
#pragma once

#include "extract/content/outline.h"
#include "extract/meta/declared.h"

/* Corrects the @chances that the forests gave each block. */
void ls_amend(const LsOutline *outline, const LsDeclared *declared, float *chances);
