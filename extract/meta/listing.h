/* Tells an index of other pages from a page to be read. */
#pragma once

#include "extract/content/judge.h"

/* @base is the page's address, and may be NULL. */
bool ls_is_listing(const LsJudgement *judgement, const LsDeclared *declared, GUri *base);
