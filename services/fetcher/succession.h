/* Whether the page that a fetch brought may take the place of the one that shows. No network, no clock. */
#pragma once

#include "subjects/link/link.h"

/* @shown has its text. Of @link, only the address and the titles that it was saved with count. */
LsHold ls_succession_judge(const LsLink *link, const Ls__ContentFetched *shown,
                           const Ls__ContentFetched *fresh);

/* The same for a new reading of the very source that @shown was read from. */
LsHold ls_succession_judge_rereading(const Ls__ContentFetched *shown, const Ls__ContentFetched *fresh);
