/* What each side's tombstones would take from the other. The rules are those of the materializer's sweep. */
#include "common/ledger.h"
#include "common/text.h"
#include "recovery/internal.h"
#include "subjects/annotation/events.h"
#include "subjects/any/events.h"
#include "subjects/any/span.h"
#include "subjects/feed/events.h"
#include "subjects/link/events.h"
#include "subjects/link/saves.h"

enum {
    SUBJECT,
    SUBJECT_ID,
    EVENT_IDS,
    NAME
};

static bool is_tombstone(const LsEvent *event)
{
    return ls_event_type_find(event->event_type) == &ls_subject_forgotten;
}

static PGresult *find_erased(const LsTrial *trial, GError **error)
{
    g_autoptr(json_t) tombstones = json_array();
    for (guint i = 0; i < trial->events->len; i++) {
        const LsEvent *event = trial->events->pdata[i];
        if (!is_tombstone(event))
            continue;
        LsSpan span;
        if (!ls_span_of(event, &span))
            span = (LsSpan){ event->subject, event->subject_id, LS_TIME_NONE, LS_TIME_NONE };
        json_array_append_new(tombstones,
                              json_pack("{s:s, s:s?, s:o, s:o, s:o}", /* clang-format off */
            "subject", span.subject,
            "subject_id", span.subject_id,
            "since", ls_json_from_time(span.since),
            "until", ls_json_from_time(span.until),
            "forgotten_at", ls_json_from_time(event->received_at))); /* clang-format on */
    }
    g_autofree char *text = ls_json_dump(tombstones);
    return ls_db_run(trial->db, "recovery/sql/find-erased", LS_PARAMS(text), error);
}

static bool judge_what_is_here(LsTrial *trial, GError **error)
{
    g_autoptr(PGresult) erased = find_erased(trial, error);
    for (int row = 0; row < PQntuples(erased); row++) {
        const char *subject_id = ls_db_text(erased, row, SUBJECT_ID);
        g_autofree char **ids = ls_db_strings(erased, row, EVENT_IDS);
        ls_trial_report(trial, "erased", subject_id, ls_db_text(erased, row, NAME),
                        json_pack("{s:I}", "events", (json_int_t)g_strv_length(ids)));
        for (char **id = ids; *id; id++)
            g_hash_table_add(trial->gone, *id);
        if (g_str_equal(ls_db_text(erased, row, SUBJECT), ls_link_added.subject))
            g_hash_table_add(trial->touched, g_strdup(subject_id));
    }
    return erased != NULL;
}

/* The link that @event is forgotten with, although it has a subject of its own. */
static const char *link_gone_with(const LsEvent *event)
{
    if (event->type == &ls_feed_item_found)
        return LS_PAYLOAD(FeedItemFound, event)->link_id;
    return event->type == &ls_annotation_added ? LS_PAYLOAD(AnnotationAdded, event)->link_subject_id : NULL;
}

/* Maps the subjects of the trial's events that were forgotten here to when that was. */
static GHashTable *find_tombstones(const LsTrial *trial, GError **error)
{
    g_autoptr(GPtrArray) subject_ids = g_ptr_array_new();
    for (guint i = 0; i < trial->events->len; i++) {
        const LsEvent *event = trial->events->pdata[i];
        g_ptr_array_add(subject_ids, (char *)event->subject_id);
        if (link_gone_with(event))
            g_ptr_array_add(subject_ids, (char *)link_gone_with(event));
    }
    g_autofree char *array = ls_db_list(subject_ids);
    g_autoptr(PGresult) rows = ls_db_run(trial->db, "recovery/sql/find-tombstones", LS_PARAMS(array), error);
    GHashTable *tombstones = rows ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) : NULL;
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_insert(tombstones, g_strdup(ls_db_text(rows, row, 0)),
                            g_memdup2(&(gint64){ ls_db_time(rows, row, 1) }, sizeof(gint64)));
    return tombstones;
}

static bool is_buried(GHashTable *tombstones, const char *subject_id, const LsEvent *event)
{
    const gint64 *forgotten_at = subject_id ? g_hash_table_lookup(tombstones, subject_id) : NULL;
    return forgotten_at && event->received_at <= *forgotten_at;
}

static bool add_forgotten_causes(LsTrial *trial, GError **error)
{
    g_autoptr(GPtrArray) causes = g_ptr_array_new();
    for (guint i = 0; i < trial->events->len; i++) {
        const LsEvent *event = trial->events->pdata[i];
        if (*event->causation_id)
            g_ptr_array_add(causes, (char *)event->causation_id);
    }
    g_autofree LsArrival *arrivals = ls_ledger_arrivals(trial->db, causes, error);
    for (guint i = 0; arrivals && i < causes->len; i++)
        if (arrivals[i] == LS_ARRIVAL_FORGOTTEN)
            g_hash_table_add(trial->gone, g_strdup(causes->pdata[i]));
    return arrivals != NULL;
}

static char *name_in(const LsEvent *event)
{
    if (event->type == &ls_link_added)
        return g_strdup(LS_PAYLOAD(LinkAdded, event)->url);
    if (ls_is_save(event) || event->type == &ls_feed_item_found)
        return event->type->describe(event);
    return g_strdup(link_gone_with(event) ? ls_text_or(LS_PAYLOAD(AnnotationAdded, event)->note,
                                                       LS_PAYLOAD(AnnotationAdded, event)->quote)
                                          : "");
}

static bool judge_what_arrives(LsTrial *trial, GError **error)
{
    g_autoptr(GHashTable) tombstones = find_tombstones(trial, error);
    g_autofree gint64 *span_forgotten_at =
        tombstones ? ls_spans_forgotten_at(trial->db, trial->events, error) : NULL;
    if (!span_forgotten_at || !add_forgotten_causes(trial, error))
        return false;
    /* A backup is in the ledger's order, so a cause comes before its effects. */
    for (guint i = 0; i < trial->events->len; i++) {
        const LsEvent *event = trial->events->pdata[i];
        bool goes = event->received_at <= span_forgotten_at[i] ||
                    is_buried(tombstones, event->subject_id, event) ||
                    is_buried(tombstones, link_gone_with(event), event) ||
                    (g_hash_table_contains(trial->gone, event->causation_id) && !ls_outlives_cause(event));
        if (!goes || is_tombstone(event))
            continue;
        g_hash_table_add(trial->gone, g_strdup(event->id));
        g_autofree char *name = name_in(event);
        ls_trial_report(trial, "left_out", event->subject_id, name, json_pack("{s:i}", "events", 1));
    }
    return true;
}

bool ls_trial_judge_erasures(LsTrial *trial, GError **error)
{
    return judge_what_is_here(trial, error) && judge_what_arrives(trial, error);
}
