/* What one sentence is worth to a summary. */
#pragma once

#include "services/enricher/builtin/prose.h"

#define LS_BRIEF_CHARACTERS 280

glong ls_sentence_characters(const LsSentence *sentence);

/* Whether it says what the page does: "This guide shows ...", "We propose ...", "Here are ten tips ...". */
bool ls_sentence_announces(const LsProse *prose, const LsSentence *sentence);

/* How well it stands alone, whatever it is about: from 0 for debris to 1. */
float ls_sentence_fitness(const LsProse *prose, const LsSentence *sentence);

/* Less is asked of a sentence in a description, which has the others beside it. */
bool ls_sentence_may_describe(const LsProse *prose, const LsSentence *sentence);

/* How much the page dwells on each term, by its index. */
float *ls_weigh_terms(const LsProse *prose);

/* How much of @weights it holds, for its length. */
float ls_sentence_worth(const LsProse *prose, const LsSentence *sentence, const float *weights);

void ls_sentence_append(GString *summary, const LsSentence *sentence);
