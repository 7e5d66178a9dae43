/* The forests judge each block alone, which leaves holes that a reader would notice. Inside an article,
 * these rules keep a block unless something speaks against it. */
#pragma once

#include "extract/content/judge.h"

void ls_mend_gaps(LsJudgement *judgement, LsSubject subject);
