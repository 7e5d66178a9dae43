/* How far the two copies of the log are known to agree, and a look at where each of them stands. */
#pragma once

#include "common/db.h"
#include "common/stream.h"

/* All messages up to @sequence are in the ledger, and all events up to @position are among them. The time
 * and the gaps tell whether the stream is still the one that this was said of. */
typedef struct {
    gint64 sequence;
    gint64 time;
    gint64 gaps;
    gint64 position;
} LsMark;

typedef struct {
    guint64 reconnects;
    char *database;  /* its identity */
    char *consumers; /* when ours were created */
    LsMark end;      /* where both copies end; a mark only once the consumers have got there */
    gint64 consumed; /* our consumers have acknowledged every message up to this one */

    LsMark mark; /* the stored one; zero if it does not hold */
    bool mark_holds;
    bool mark_is_ours;  /* it was made with this database and these consumers */
    gint64 reread_from; /* 0 unless what is before the mark must be read again */
    gint64 reread_requests;
    int fold_version;
} LsLook;

/* Also deletes any consumer of ours that is past the stream's end, and then fails: its owner will make it
 * anew. */
bool ls_checkpoint_look(LsDb *db, LsStream *stream, LsLook *look, GError **error);
void ls_look_clear(LsLook *look);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsLook, ls_look_clear)

/* Reads where the stream ends into all of @mark but its position. */
bool ls_checkpoint_find_end(LsStream *stream, LsMark *mark, GError **error);

/* Stores @mark, and takes the requests to read again that @look saw as done. Does nothing if the database is
 * no longer the one that @look saw. */
bool ls_checkpoint_store(LsDb *db, const LsLook *look, const LsMark *mark, GError **error);
