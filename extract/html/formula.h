/* Formulas in MathML, whose meaning lies in how their parts nest: without the tags, one half reads "12". */
#pragma once

#include "extract/html/scan.h"

typedef struct {
    GString *line;   /* as one would type it: "(a+b)/c²" */
    GString *markup; /* written anew from a list of elements and attributes, with all text escaped */
} LsFormula;

bool ls_formula_starts_at(const LsToken *token);

/* Reads on from @start to the end of the formula. Both forms are valid UTF-8. */
LsFormula ls_formula_read(LsScanner *scanner, const LsToken *start);
void ls_formula_clear(LsFormula *formula);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsFormula, ls_formula_clear)

/* Appends @text as an exponent, or an index: in small characters if there are any, else as "^x" or "_(i+j)".
 */
void ls_formula_append_script(GString *out, const char *text, bool raised);
