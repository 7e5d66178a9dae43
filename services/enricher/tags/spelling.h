#pragma once

#include "common/db.h"
#include "services/enricher/vocabulary.h"

/* Tells @vocabulary which of @names, meant for @link, the library has under another name: `ev` for
 * `electric-vehicles`. The user's name wins, and then the one that most links have. */
bool ls_respell_doubles(LsDb *db, const LsLink *link, const GPtrArray *names, LsVocabulary *vocabulary,
                        GError **error);
