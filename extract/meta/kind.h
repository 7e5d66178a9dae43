/* Tells an article from what is served in its place. */
#pragma once

#include "extract/content/judge.h"

/* @address is the page's own, and may be NULL; @article has its content already. */
LsPageKind ls_kind_of(const LsJudgement *judgement, const LsDeclared *declared, GUri *address,
                      const LsArticle *article);
