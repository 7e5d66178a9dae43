#include "services/searcher/upkeep.h"

#include "common/error.h"

#include <errno.h>
#include <glib/gstdio.h>

#define STEP_EVENTS 3000
/* Searches wait for these steps without needing them. */
#define SUCCESSOR_STEP_EVENTS 500
#define SWEEP_INTERVAL (10 * G_TIME_SPAN_MINUTE)

static void discard(LsIndex **index, bool removes)
{
    if (!*index)
        return;
    g_autofree char *path = g_strdup((*index)->path);
    g_clear_pointer(index, ls_index_close);
    if (removes)
        ls_index_remove(path);
}

static bool check(LsIndex **index, GError **error)
{
    const LsStore *store = *index ? (*index)->store : NULL;
    if (!store || !store->failure)
        return true;
    ls_fail(error, LS_ERROR_TRANSIENT, "%s: %s%s", (*index)->path, store->failure,
            store->is_damaged ? "; it is made anew" : "");
    discard(index, store->is_damaged);
    return false;
}

bool ls_upkeep_check(LsUpkeep *upkeep, GError **error)
{
    return check(&upkeep->index, error);
}

static LsIndex *open_index(const LsUpkeep *upkeep, const char *path)
{
    LsIndex *index = ls_index_open(path, upkeep->model, upkeep->ledger.end);
    if (index->position == 0)
        index->ledger_created_at = upkeep->ledger.created_at;
    index->has_forgotten |= index->position == 0 && upkeep->ledger.is_forgetting;
    return index;
}

static bool hold_folder(LsUpkeep *upkeep, GError **error)
{
    if (upkeep->folder && ls_folder_is_intact(upkeep->folder) &&
        (!upkeep->index || g_file_test(upkeep->index->path, G_FILE_TEST_EXISTS)))
        return true;
    discard(&upkeep->successor, true);
    discard(&upkeep->index, true);
    g_clear_pointer(&upkeep->folder, ls_folder_release);
    upkeep->folder = ls_folder_claim(error);
    return upkeep->folder != NULL;
}

/* Whenever an index is made anew, and now and then for a copy that ended before it had renewed its own. */
static void sweep(LsUpkeep *upkeep)
{
    ls_folder_sweep();
    upkeep->swept_at = g_get_monotonic_time();
}

bool ls_upkeep_follow(LsUpkeep *upkeep, GError **error)
{
    if (!hold_folder(upkeep, error) || !ls_follow_look(upkeep->db, upkeep->index, &upkeep->ledger, error))
        return false;
    if (!upkeep->index) {
        upkeep->index = open_index(upkeep, upkeep->folder->index);
        if (upkeep->index->position == 0)
            sweep(upkeep);
        return check(&upkeep->index, error) && ls_upkeep_follow(upkeep, error);
    }
    /* One that has nothing yet knows no event by which to tell, but still goes by its first position. */
    if (!upkeep->ledger.is_same_log || upkeep->ledger.end < upkeep->index->born_at ||
        upkeep->ledger.created_at != upkeep->index->ledger_created_at) {
        g_message("the ledger has been replaced, so the index is made anew");
        discard(&upkeep->successor, true);
        discard(&upkeep->index, true);
        return ls_upkeep_follow(upkeep, error);
    }
    return upkeep->index->position >= upkeep->ledger.end ||
           (ls_follow_step(upkeep->db, upkeep->index, upkeep->ledger.end, STEP_EVENTS, upkeep->fresh,
                           error) &&
            check(&upkeep->index, error));
}

const char *ls_upkeep_reason_to_renew(const LsUpkeep *upkeep)
{
    const LsIndex *index = upkeep->index;
    if (!index)
        return NULL;
    if (index->has_forgotten)
        return "something was forgotten";
    if (g_strcmp0(index->model, upkeep->model) != 0)
        return "the embedding model has changed";
    if (index->is_of_another_release)
        return "another release made it";
    return ls_index_is_bloated(index) || upkeep->successor ? "much of it has been replaced" : NULL;
}

static bool succeed(LsUpkeep *upkeep, GError **error)
{
    ls_index_rest(upkeep->successor);
    if (!check(&upkeep->successor, error))
        return false;
    discard(&upkeep->successor, false);
    discard(&upkeep->index, true);
    sweep(upkeep);
    if (g_rename(upkeep->folder->successor, upkeep->folder->index) != 0)
        return ls_fail(error, LS_ERROR_TRANSIENT, "%s: %s", upkeep->folder->index, g_strerror(errno));
    return ls_upkeep_follow(upkeep, error);
}

bool ls_upkeep_renew(LsUpkeep *upkeep, GError **error)
{
    if (g_get_monotonic_time() - upkeep->swept_at > SWEEP_INTERVAL)
        sweep(upkeep);
    if (!ls_upkeep_reason_to_renew(upkeep) || upkeep->ledger.is_forgetting)
        return true;
    if (!upkeep->successor) {
        ls_index_remove(upkeep->folder->successor);
        upkeep->successor = open_index(upkeep, upkeep->folder->successor);
    }
    return ls_follow_step(upkeep->db, upkeep->successor, upkeep->ledger.end, SUCCESSOR_STEP_EVENTS, NULL,
                          error) &&
           check(&upkeep->successor, error) &&
           (upkeep->successor->position < upkeep->ledger.end || succeed(upkeep, error));
}
