/* Tells nouns and names from other words, by how a page uses them. */
#pragma once

#include "services/enricher/builtin/reading.h"

/* Settles the class of each of @reading's words. */
void ls_usage_classify_words(LsReading *reading);
