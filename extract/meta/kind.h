/* Tells an article from what is served in its place. */
#pragma once

#include "extract/content/judge.h"

/* @base is the page's address, and may be NULL; @words is the length of its content. */
LsPageKind ls_kind_of(const LsJudgement *judgement, const LsDeclared *declared, GUri *base, guint words);
