/* Tells nouns and names from other words, by how a page uses them. */
#pragma once

#include "services/enricher/builtin/prose.h"

/* Settles the class of each of @prose's words. */
void ls_usage_classify_words(LsProse *prose);
