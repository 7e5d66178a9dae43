/* Who is about to name a file, and who is about to erase it. The two may be on different machines, and the
 * first cannot write the database, so they meet at empty markers in the place itself:
 *
 *   holds/SHA256.UUID      a process has stored or reused the file, and has not yet published the event
 *   holds/SHA256.erasing   the materializer may be removing it
 *   holds/SHA256.new       it was not there before, and no event has named it since
 *
 * Each side writes its marker and only then looks for the other's, so at least one of them sees the other. A
 * marker that a crash left behind expires. All calls block, unless they say otherwise. */
#pragma once

#include "files/place.h"

#define LS_HOLD_LIFE G_TIME_SPAN_HOUR

/* An erasure that has not been done by then must be given up. */
#define LS_ERASURE_LIMIT G_TIME_SPAN_MINUTE

/* Returns once nobody can erase the file until the hold is let go. */
bool ls_hold_take(LsPlace *place, const char *sha256, GError **error);

/* Call it before storing a file that is not there yet. */
bool ls_hold_note_new(LsPlace *place, const char *sha256, GError **error);

/* Lets go of one of this process's holds on the file, if it has any. Does not block. */
void ls_hold_release(const char *sha256, bool named);

/* Keeps new holds waiting until ls_erasure_end(), which must follow even a failure, and tells whether there
 * are older ones. */
bool ls_erasure_begin(LsPlace *place, const char *sha256, bool *held, GError **error);
bool ls_erasure_end(LsPlace *place, const char *sha256, GError **error);

/* Clears away what crashes left, as of @now. Gives @unnamed each file that was new over a day ago and that
 * its maker never saw named, and forgets it if that returns true. */
typedef bool (*LsUnnamedFile)(const char *sha256, gint64 stored_at, void *data, GError **error);
bool ls_holds_sweep(LsPlace *place, gint64 now, LsUnnamedFile unnamed, void *data, GError **error);
