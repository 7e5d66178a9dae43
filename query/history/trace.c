#include "query/history/trace.h"

#include "common/error.h"
#include "common/event-summary.h"
#include "common/id.h"
#include "common/ledger.h"
#include "common/text.h"

/* Also the deepest that a chain can nest, which JSON readers limit. */
#define MAX_EVENTS 500

typedef struct Node {
    const LsEvent *event;
    json_t *json;
    const struct Node *cause;
} Node;

static json_t *describe(const LsEvent *event)
{
    g_autofree char *summary = ls_event_summary(event);
    return json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:s?, s:o, s:o, s:s, s:s?, s:n, s:[]}", /* clang-format off */
        "id", event->id,
        "event_type", event->event_type,
        "subject_id", event->subject_id,
        "source", event->source,
        "lane", ls_lane_name(event->lane),
        "correlation_id", event->correlation_id,
        "causation_id", ls_text_or(event->causation_id, NULL),
        "occurred_at", ls_json_from_time(event->occurred_at),
        "received_at", ls_json_from_time(event->received_at),
        "summary", summary,
        "failure", ls_event_failure(event),
        "elapsed_ms",
        "children"); /* clang-format on */
}

/* Anyone may name any cause, so events can form a ring. */
static bool leads_to(const Node *ancestor, const Node *node)
{
    while (node && node != ancestor)
        node = node->cause;
    return node != NULL;
}

static json_t *grow_trees(GPtrArray *events)
{
    g_autofree Node *nodes = g_new(Node, events->len);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    ls_events_sort(events);
    for (guint i = 0; i < events->len; i++) {
        nodes[i] = (Node){ events->pdata[i], describe(events->pdata[i]), NULL };
        g_hash_table_insert(by_id, (char *)nodes[i].event->id, &nodes[i]);
    }
    json_t *roots = json_array();
    for (Node *node = nodes; node < nodes + events->len; node++) {
        const Node *cause = g_hash_table_lookup(by_id, node->event->causation_id);
        node->cause = leads_to(node, cause) ? NULL : cause;
        if (node->cause)
            json_object_set_new(
                node->json, "elapsed_ms",
                json_real((double)(node->event->received_at - cause->event->received_at) / 1000));
        json_array_append_new(node->cause ? json_object_get(cause->json, "children") : roots, node->json);
    }
    return roots;
}

json_t *ls_trace(LsDb *db, const char *id, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "query/history/sql/trace",
                  LS_PARAMS(ls_uuid_parse(id, NULL) ? id : NULL, id, G_STRINGIFY(MAX_EVENTS)), error);
    if (!rows)
        return NULL;
    g_autoptr(GPtrArray) events = ls_ledger_events(rows);
    if (events->len == 0) {
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no event, correlation or subject %s", id);
        return NULL;
    }
    return json_pack("{s:o, s:i, s:b}", "roots", grow_trees(events), "events", (int)events->len, "truncated",
                     PQntuples(rows) == MAX_EVENTS);
}
