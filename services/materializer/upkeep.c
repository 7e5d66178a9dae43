/* Comparing everything would take too long to do often, so a mark says how far the copies are known to agree.
 * While nothing happens to either, the mark just follows the consumers. After any reconnect, or any change
 * of database or consumers, all that is past it is compared by id; if the stream no longer fits it, all is.
 */
#include "services/materializer/upkeep.h"

#include "common/json.h"
#include "common/log.h"
#include "services/materializer/forget.h"
#include "services/materializer/forget/erase.h"
#include "services/materializer/forget/files.h"
#include "services/materializer/forget/scrub.h"
#include "services/materializer/rebuild.h"
#include "services/materializer/reconcile.h"
#include "services/materializer/schema.h"
#include "services/materializer/writer.h"

#define CHECK_PAUSE G_TIME_SPAN_SECOND
#define RETRY_PAUSE (20 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_PAUSE (60 * G_TIME_SPAN_SECOND)
#define QUIET_FAILURES 20
#define FLOOD_EVENTS 1500 /* between two looks */
#define FLOOD_PATIENCE (15 * G_TIME_SPAN_SECOND)

enum {
    IN_LEDGER,
    IN_STREAM,
    IN_FILES,
    OUR_TURN,
    IN_STORE
};

typedef struct {
    LsStream *stream;
    LsDb *db;
    LsScan *scan;
    bool compared;      /* since this process started */
    guint64 reconnects; /* at that comparison */
    LsMark candidate;   /* where the copies ended at an earlier look; zero if there is none */
    guint futile;       /* comparisons in a row after which the mark still did not hold */
    bool busy;          /* with something that takes many steps */
    gint64 last_position;
    gint64 merged_position;
    gint64 calm_at; /* or when the index was last merged */
} Upkeep;

static bool follow_consumers(Upkeep *upkeep, const LsLook *look, GError **error)
{
    /* The mark holds, so any new gaps are our own erasures. */
    upkeep->candidate.gaps = look->end.gaps;
    bool reached = look->consumed >= upkeep->candidate.sequence;
    if (reached && upkeep->candidate.sequence > look->mark.sequence &&
        !ls_checkpoint_store(upkeep->db, look, &upkeep->candidate, error))
        return false;
    if (reached)
        upkeep->candidate = look->end;
    return true;
}

/* Done here, and not by the writer, no save waits for it. During a flood it waits a little itself: one
 * large merge is much cheaper than many small ones. */
static void merge_tag_index(Upkeep *upkeep, gint64 position)
{
    bool flood = position - upkeep->last_position > FLOOD_EVENTS;
    upkeep->last_position = position;
    if (!flood)
        upkeep->calm_at = g_get_monotonic_time();
    if (position == upkeep->merged_position ||
        (flood && g_get_monotonic_time() - upkeep->calm_at < FLOOD_PATIENCE))
        return;
    if (ls_db_do(upkeep->db, "services/materializer/sql/merge-index", LS_NO_PARAMS, NULL))
        upkeep->merged_position = position;
    upkeep->calm_at = g_get_monotonic_time();
}

static bool compare(Upkeep *upkeep, GError **error)
{
    g_auto(LsLook) look = { 0 };
    if (!ls_checkpoint_look(upkeep->db, upkeep->stream, &look, error))
        return false;
    merge_tag_index(upkeep, look.end.position);
    upkeep->futile = look.mark_holds ? 0 : upkeep->futile;
    if (upkeep->compared && look.reconnects == upkeep->reconnects && look.mark_holds && look.mark_is_ours &&
        look.reread_from == 0)
        return follow_consumers(upkeep, &look, error) &&
               (look.fold_version >= LS_FOLD_VERSION || ls_rebuild_all(look.fold_version, error));

    upkeep->candidate = (LsMark){ 0 };
    upkeep->compared = ls_reconcile(upkeep->db, upkeep->stream, upkeep->scan, &look, error);
    upkeep->reconnects = look.reconnects;
    upkeep->futile += upkeep->compared && !look.mark_holds;
    return upkeep->compared;
}

/* Erasing makes gaps in the stream, which another copy that looked just then would take for damage. So while
 * there is any to do, the copies take turns. It follows the comparison, since that finds the repeats. */
static bool check(Upkeep *upkeep, GError **error)
{
    LsDb *db = upkeep->db;
    upkeep->busy = false;
    g_autoptr(PGresult) left =
        ls_db_run(db, "services/materializer/forget/sql/take-turn", LS_NO_PARAMS, error);
    if (!left)
        return false;
    if (ls_db_bool(left, 0, IN_FILES))
        ls_scrub_start();
    ls_erase_files(upkeep->stream, ls_db_bool(left, 0, IN_STORE));
    if (!ls_db_bool(left, 0, IN_LEDGER) && !ls_db_bool(left, 0, IN_STREAM))
        return compare(upkeep, error);
    if (!ls_db_bool(left, 0, OUR_TURN))
        return true;
    upkeep->busy = (!ls_db_bool(left, 0, IN_LEDGER) || ls_forget_step(db, error)) && compare(upkeep, error) &&
                   ls_erase_step(db, upkeep->stream, error);
    ls_db_script(db, "services/materializer/forget/sql/end-turn", NULL);
    return upkeep->busy;
}

static void *run(void *data)
{
    Upkeep *upkeep = data;
    LsTrouble trouble = { 0 };
    /* The writer first claims the folds. Before that, a database without a checkpoint would pass for an older
     * release's and be rebuilt, and one that a newer release has taken over would be written to. */
    while (!ls_writer_is_ready())
        g_usleep(RETRY_PAUSE);
    for (guint failures = 0;;) {
        g_autoptr(GError) error = NULL;
        /* The schema may be what went missing. */
        if (failures > 0 && ls_writer_is_ready())
            ls_schema_migrate(upkeep->db, NULL);
        failures = check(upkeep, &error) ? 0 : failures + 1;
        if (failures == 0 || failures > QUIET_FAILURES)
            ls_trouble_report(&trouble, "comparing the stream and the ledger", error);

        /* A purged stream refuses its own events as duplicates for a while, and one with limits never
         * keeps them. */
        GTimeSpan pause = MIN(CHECK_PAUSE << MIN(upkeep->futile / 2, 6), LONGEST_PAUSE);
        if (upkeep->busy && upkeep->futile < 2)
            pause = RETRY_PAUSE;
        g_usleep((gulong)(failures > 0 ? MIN(failures, QUIET_FAILURES) * RETRY_PAUSE : pause));
    }
    return NULL;
}

/* While a backup is loaded, a link's events arrive before the ones that say its work was done. */
static json_t *hold_agents(const json_t *request, void *unused)
{
    g_autoptr(LsDb) db = ls_db_new(LS_DB_WRITER);
    g_autoptr(GError) error = NULL;
    LsNumberText seconds = ls_db_number(ls_json_int(request, "seconds"));
    if (!ls_db_do(db, "services/materializer/sql/hold-agents", LS_PARAMS(seconds.text), &error))
        return ls_stream_refusal(error);
    return json_object();
}

void ls_upkeep_start(LsService *service)
{
    static Upkeep upkeep;
    upkeep.stream = ls_service_stream(service);
    upkeep.db = ls_db_new(LS_DB_WRITER);
    upkeep.scan = ls_scan_new(upkeep.stream);
    ls_stream_serve(upkeep.stream, LS_HOLD_SUBJECT, hold_agents, NULL);
    g_thread_unref(g_thread_new("upkeep", run, &upkeep));
}
