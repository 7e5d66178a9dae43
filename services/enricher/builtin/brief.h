/* The short summary: the passage that best stands for the whole page, and stands alone. */
#pragma once

#include "services/enricher/builtin/prose.h"
#include "services/enricher/builtin/sense.h"

/* Empty if the page has no such passage. */
GString *ls_choose_brief(const LsProse *prose, const LsSense *sense);
