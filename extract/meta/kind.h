/* Tells an article from what is served in its place. */
#pragma once

#include "extract/content/judge.h"

/* @address is the page's own, and may be NULL; @words is the length of its content. */
LsPageKind ls_kind_of(const LsJudgement *judgement, const LsDeclared *declared, GUri *address, guint words);
