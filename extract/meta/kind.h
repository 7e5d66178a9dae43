/* Tells an article from what is served in its place. */
#pragma once

#include "extract/content/judge.h"

/* @article has its text and word count already. */
LsPageKind ls_kind_of(const LsJudgement *judgement, const LsDeclared *declared, const LsArticle *article);
