#include "services/automator/webhooks/receiver.h"

#include "common/error.h"
#include "common/id.h"
#include "common/ledger.h"
#include "common/log.h"
#include "query/search/find.h"
#include "query/search/sieve.h"
#include "services/automator/source.h"
#include "services/automator/webhooks/message.h"
#include "services/automator/webhooks/post.h"

/* No more is sent while the ledger is this far behind. */
#define MOST_UNCONFIRMED 500
#define MOST_SIFTED 256
#define HTTP_GONE 410

enum {
    EVENT_ID,
    SUBJECT_ID,
    IS_TEST,
    LANE,
    IS_UNSETTLED
};

enum {
    EXPIRED_ID,
    EXPIRED_LANE
};

struct LsReceiver {
    const LsCourier *courier;
    char *id;
    LsWebhook *webhook;
    LsPace *pace;
    guint look_ahead;  /* grows while its search finds nothing */
    LsVerdict verdict; /* on the last attempt, until it has been followed up */
    bool is_gone;      /* and its pause is on the way to the ledger */
    LsTrouble trouble;

    LsPost *post;
    LsEvent *event; /* that the post carries */
};

LsReceiver *ls_receiver_new(const LsCourier *courier, const char *webhook_id)
{
    LsReceiver *receiver = g_new(LsReceiver, 1);
    *receiver = (LsReceiver){ courier, g_strdup(webhook_id), .look_ahead = 1, .verdict.record = true };
    return receiver;
}

void ls_receiver_free(LsReceiver *receiver)
{
    ls_webhook_free(receiver->webhook);
    ls_pace_free(receiver->pace);
    g_free(receiver->trouble.reason);
    g_free(receiver->id);
    g_free(receiver);
}

bool ls_receiver_is_sending(const LsReceiver *receiver)
{
    return receiver->post != NULL;
}

static PGresult *load_health(const LsReceiver *receiver, GError **error)
{
    return ls_db_run(receiver->courier->db, "services/automator/webhooks/sql/failure",
                     LS_PARAMS(receiver->id), error);
}

/* The change may have mended what was wrong, so the waits start afresh. */
static bool load_webhook(LsReceiver *receiver, GError **error)
{
    g_autoptr(PGresult) health = load_health(receiver, error);
    LsWebhook *webhook = health ? ls_webhook_load(receiver->courier->db, receiver->id, error) : NULL;
    if (!webhook)
        return false;
    ls_webhook_free(receiver->webhook);
    ls_pace_free(receiver->pace);
    receiver->webhook = webhook;
    receiver->is_gone = false;
    receiver->pace = ls_pace_new(ls_db_text(health, 0, 0));
    return true;
}

static void record(LsReceiver *receiver, LsDraft draft, const ProtobufCMessage *payload)
{
    draft.subject_id = receiver->id;
    draft.source = LS_AUTOMATOR_SOURCE;
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_new(&draft, payload, &error);
    if (!event)
        g_error("making a %s: %s", draft.type->name, error->message);
    ls_records_add(receiver->courier->records, event);
}

static void log_attempt(LsReceiver *receiver, const LsAttempt *attempt)
{
    g_autoptr(GError) failure = NULL;
    if (!attempt->delivered)
        ls_fail(&failure, LS_ERROR_TRANSIENT, "%s", attempt->reason);
    ls_trouble_report(&receiver->trouble, receiver->id, failure);
}

/* It is stamped right after the settings that it repeats, so that any edit of the owner's outranks it. */
static void pause_webhook(LsReceiver *receiver)
{
    const LsEvent *changed = receiver->webhook->changed;
    Ls__WebhookSet settings = *receiver->webhook->settings;
    settings.paused = true;
    settings.secret = (char *)"";
    LsUuid id = ls_uuid_derive(changed->id, "gone", NULL);
    gint64 now = ls_time_stamp();
    record(receiver,
           (LsDraft){ &ls_webhook_changed, .id = id.text, .occurred_at = &now,
                      .received_at = changed->received_at + 1 },
           &settings.base);
    receiver->is_gone = true;
}

static void conclude(LsReceiver *receiver, const LsEvent *cause, LsAttempt attempt)
{
    log_attempt(receiver, &attempt);
    receiver->verdict = ls_pace_note(receiver->pace, cause->id, &attempt, g_get_monotonic_time());
    bool is_test = cause->type == &ls_webhook_tested;
    bool is_gone = !is_test && attempt.http_status == HTTP_GONE;
    if (is_test)
        ls_pace_forget(receiver->pace, cause->id);
    else if (!is_gone && !receiver->verdict.record)
        return;

    Ls__WebhookAttempted attempted = LS__WEBHOOK_ATTEMPTED__INIT;
    attempted.name = receiver->webhook->settings->name;
    attempted.http_status = attempt.http_status;
    attempted.reason = attempt.reason;
    gint64 now = ls_time_stamp();
    record(receiver,
           (LsDraft){ .type = attempt.delivered ? &ls_webhook_delivered : &ls_webhook_failed,
                      .correlation_id = cause->correlation_id,
                      .causation_id = cause->id,
                      .occurred_at = &now,
                      .received_at = MAX(now, cause->received_at + 1),
                      .lane = cause->lane },
           &attempted.base);
    if (is_gone)
        pause_webhook(receiver);
}

/* A record travels in the lane of what it settles, so that a ledger which is refilled gets it afterwards. It
 * names no cause: forgetting one of its events must not bring back the others. */
static void drop(LsReceiver *receiver, const LsEventType *type, const PGresult *rows, int lane_column,
                 const bool *chosen, const char *reason)
{
    for (LsLane lane = 0; lane < LS_LANES; lane++) {
        g_autoptr(GPtrArray) ids = g_ptr_array_new();
        for (int row = 0; row < PQntuples(rows); row++) {
            if ((chosen && !chosen[row]) || ls_lane_from_name(ls_db_text(rows, row, lane_column)) != lane)
                continue;
            g_ptr_array_add(ids, (char *)ls_db_text(rows, row, EVENT_ID));
            ls_pace_forget(receiver->pace, ls_db_text(rows, row, EVENT_ID));
        }
        Ls__WebhookDropped dropped = LS__WEBHOOK_DROPPED__INIT;
        dropped.name = receiver->webhook->settings->name;
        dropped.n_event_ids = ids->len;
        dropped.event_ids = (char **)ids->pdata;
        dropped.reason = (char *)reason;
        if (ids->len > 0)
            record(receiver, (LsDraft){ .type = type, .lane = lane }, &dropped.base);
    }
}

static GPtrArray *list_settled(const LsReceiver *receiver)
{
    GPtrArray *ids = g_ptr_array_new();
    ls_records_list_settled(receiver->courier->records, receiver->id, ids);
    return ids;
}

static bool abandon_expired(LsReceiver *receiver, GError **error)
{
    g_autoptr(GPtrArray) settled = list_settled(receiver);
    g_autofree char *ids = ls_db_list(settled);
    g_autoptr(PGresult) rows = ls_db_run(receiver->courier->db, "services/automator/webhooks/sql/expired",
                                         LS_PARAMS(receiver->id, ids), error);
    drop(receiver, &ls_webhook_abandoned, rows, EXPIRED_LANE, NULL, "given up after a day");
    return rows != NULL;
}

/* The record of a failure goes when its event is forgotten, and a failing receiver must go on showing. */
static bool check_record(LsReceiver *receiver, GError **error)
{
    g_autoptr(GPtrArray) settled = list_settled(receiver);
    g_autoptr(PGresult) health = load_health(receiver, error);
    if (health && settled->len == 0 && !ls_db_text(health, 0, 0))
        ls_pace_unrecord(receiver->pace);
    return health != NULL;
}

static bool follow_up(LsReceiver *receiver, GError **error)
{
    LsVerdict verdict = receiver->verdict;
    receiver->verdict = (LsVerdict){ .record = true };
    return (verdict.record || check_record(receiver, error)) &&
           (!verdict.hopeless || abandon_expired(receiver, error));
}

/* A link's going to the trash is news of it too. */
static GHashTable *find_matching(const LsReceiver *receiver, const PGresult *rows, GError **error)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = receiver->webhook->settings->q;
    query.with_trash = true;
    g_autoptr(LsTerm) term = ls_find_present_term(receiver->courier->db, &query, error);
    g_autoptr(GHashTable) subjects = g_hash_table_new(g_str_hash, g_str_equal);
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_add(subjects, (char *)ls_db_text(rows, row, SUBJECT_ID));
    g_autoptr(GPtrArray) ids = ls_histories_ids(subjects);
    return term ? ls_sieve(receiver->courier->db, term, ids, error) : NULL;
}

/* Sets @first to the first of @rows that the webhook's search lets through, or to -1. */
static bool sift(LsReceiver *receiver, const PGresult *rows, int *first, GError **error)
{
    g_autoptr(GHashTable) matching = find_matching(receiver, rows, error);
    if (!matching)
        return false;
    g_autofree bool *passed = g_new0(bool, PQntuples(rows));
    *first = -1;
    for (int row = 0; row < PQntuples(rows); row++) {
        if (g_hash_table_contains(matching, ls_db_text(rows, row, SUBJECT_ID)))
            *first = *first < 0 ? row : *first;
        else if (ls_db_bool(rows, row, IS_UNSETTLED))
            ls_pace_postpone(receiver->pace, ls_db_text(rows, row, EVENT_ID), g_get_monotonic_time());
        else
            passed[row] = true;
    }
    drop(receiver, &ls_webhook_passed, rows, LANE, passed, "outside its search");
    receiver->look_ahead =
        *first < 0 ? MIN(receiver->look_ahead * 4, MOST_SIFTED) : MAX(receiver->look_ahead / 2, 1);
    return true;
}

/* NULL without an error if it has just been forgotten. */
static LsEvent *load_event(LsDb *db, const char *id, GError **error)
{
    g_autoptr(PGresult) stored = ls_db_run(db, "query/sql/get-event", LS_PARAMS(id), error);
    return PQntuples(stored) > 0 ? ls_ledger_event(stored, 0, error) : NULL;
}

/* The body is made for each attempt, so it has nothing that was forgotten since the last. */
static bool send_event(LsReceiver *receiver, const LsEvent *event, GError **error)
{
    LsDb *db = receiver->courier->db;
    const char *link_id = ls_webhook_link_of(event);
    const GPtrArray link_ids = { (void *[]){ (char *)link_id }, 1 };
    g_autoptr(json_t) entries =
        link_id ? ls_entries_load(db, &link_ids, LS_DETAIL_CARD, error) : json_array();
    if (!entries)
        return false;
    g_autofree char *body = ls_webhook_body(event, json_array_get(entries, 0));
    receiver->post = ls_post_start(receiver->courier->multi, receiver->webhook, event->id, body, receiver);
    receiver->event = ls_event_ref(event);
    return true;
}

/* Its search may name a saved one that has since been forgotten. That shows as any other failure does. */
static bool send_first(LsReceiver *receiver, const PGresult *rows, GError **error)
{
    g_autoptr(GError) failure = NULL;
    int first = 0;
    if (*receiver->webhook->settings->q && !ls_db_bool(rows, 0, IS_TEST))
        sift(receiver, rows, &first, &failure);
    bool misfit = g_error_matches(failure, LS_ERROR, LS_ERROR_INVALID);
    if (misfit)
        g_clear_error(&failure);
    g_autoptr(LsEvent) event =
        first >= 0 && !failure
            ? load_event(receiver->courier->db, ls_db_text(rows, first, EVENT_ID), &failure)
            : NULL;
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (event && misfit)
        conclude(receiver, event, (LsAttempt){ .reason = "its search is no longer valid" });
    return !event || misfit || send_event(receiver, event, error);
}

bool ls_receiver_serve(LsReceiver *receiver, const char *changed_by, gint64 *again_at, GError **error)
{
    if (receiver->post)
        return true;
    bool is_current = receiver->webhook && g_str_equal(receiver->webhook->changed->id, changed_by);
    if ((!is_current && !load_webhook(receiver, error)) || !follow_up(receiver, error))
        return false;

    gint64 now = g_get_monotonic_time();
    g_autoptr(GPtrArray) held = list_settled(receiver);
    bool only_tests =
        receiver->is_gone || held->len >= MOST_UNCONFIRMED || ls_pace_is_resting(receiver->pace, now);
    ls_pace_list_aside(receiver->pace, now, held);
    g_autofree char *held_ids = ls_db_list(held);
    g_autoptr(PGresult) rows = ls_db_run(
        receiver->courier->db, "services/automator/webhooks/sql/next",
        LS_PARAMS(receiver->id, held_ids, ls_db_number(receiver->look_ahead).text, ls_db_flag(only_tests)),
        error);
    if (PQntuples(rows) == 0) {
        *again_at = MIN(*again_at, ls_pace_next_change(receiver->pace, now));
        return rows != NULL;
    }
    if (!send_first(receiver, rows, error))
        return false;
    if (!receiver->post)
        *again_at = now;
    return true;
}

void ls_receiver_finish(LsReceiver *receiver, CURLcode result)
{
    g_autoptr(LsEvent) cause = g_steal_pointer(&receiver->event);
    conclude(receiver, cause, ls_post_finish(g_steal_pointer(&receiver->post), result));
}
