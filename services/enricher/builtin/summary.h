/* Summaries made of a page's own sentences. */
#pragma once

#include "services/enricher/builtin/prose.h"
#include "services/enricher/builtin/sense.h"

typedef struct {
    char *brief; /* a sentence or two */
    char *full;  /* a paragraph */
} LsSummaries;

/* A page with no whole sentence gets its description or its first lines, and one with no words "". */
LsSummaries ls_summarise(const LsProse *prose, const LsSense *sense);
