/* A listen as ListenBrainz writes it, in a submission or in an export. */
#pragma once

#include "subjects/listen/listen.h"

/* Whether @record has a listen's keys, whatever their values. */
bool ls_listenbrainz_is_listen(const json_t *record);

/* The event of @record, made from @draft. Its id follows from the track, the second and the @import_id
 * unless that is NULL: the ledger stores a player's repeats once, and an undo takes back no listen that came
 * in another way too. It needs a time and two names; any other value that makes no sense is left out, since
 * the listen happened all the same. */
LsEvent *ls_listenbrainz_event(const json_t *record, LsDraft draft, const char *import_id, GError **error);
