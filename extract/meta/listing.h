/* Tells an index of other pages from a page to be read. */
#pragma once

#include "extract/content/judge.h"

/* @address is the page's own, and may be NULL. */
bool ls_is_listing(const LsJudgement *judgement, const LsDeclared *declared, GUri *address);
