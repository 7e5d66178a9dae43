/* Which tags a link gets: those learned from the user's, and those that an enricher proposes, all in the
 * library's spelling and none twice. */
#pragma once

#include "common/db.h"
#include "services/enricher/study.h"

typedef struct {
    GPtrArray *tags;
    GPtrArray *personal; /* those of them that are the user's words and not the page's; borrowed */
} LsChoice;

void ls_choice_clear(LsChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsChoice, ls_choice_clear)

/* With the built-in enricher's proposals. Only on the thread that analysed the page. */
bool ls_choose_builtin(LsDb *db, const LsLink *link, const LsStudy *study, LsChoice *choice, GError **error);

/* With the @names that a model answered. */
bool ls_choose_from(LsDb *db, const LsLink *link, const LsStudy *study, const GPtrArray *names,
                    LsChoice *choice, GError **error);
