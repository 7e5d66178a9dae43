#include "query/events.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/id.h"
#include "common/ledger.h"
#include "common/text.h"
#include "subjects/feed/id.h"
#include "subjects/link/events.h"

#include <string.h>

#define TYPE_LETTERS G_CSET_a_2_z G_CSET_DIGITS "_."

enum {
    STREAM_SEQ = 3,
    POSITION
};

json_t *ls_events_row_json(const PGresult *rows, int row, bool brief)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LsEvent) event = ls_ledger_event(rows, row, &error);
    json_t *object = event ? ls_event_to_json(event) : json_pack("{s:s}", "unreadable", error->message);
    if (event) {
        g_autofree char *summary = ls_event_summary(event);
        json_object_set_new(object, "summary", json_string(summary));
        json_object_set_new(object, "failure", ls_json_from_text(ls_event_failure(event)));
    }
    if (event && brief && event->type == &ls_content_fetched) {
        json_object_del(json_object_get(object, "payload"), "text_content");
        json_object_del(json_object_get(object, "payload"), "reading_html");
    }
    json_object_set_new(object, "lane", json_string(ls_db_text(rows, row, 1)));
    json_object_set_new(object, "stream_seq", json_integer(ls_db_int(rows, row, STREAM_SEQ)));
    json_object_set_new(object, "position", json_integer(ls_db_int(rows, row, POSITION)));
    return object;
}

bool ls_events_name(LsDb *db, json_t *events, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    size_t i;
    json_t *event;
    json_array_foreach (events, i, event)
        g_ptr_array_add(ids, (char *)ls_text_or(ls_json_text(event, "subject_id"), ""));
    g_autofree char *list = ls_db_list(ids);
    g_autoptr(PGresult) rows = ls_db_run(db, "query/days/sql/name-subjects", LS_PARAMS(list), error);
    for (int row = 0; row < PQntuples(rows); row++)
        json_object_set_new(json_array_get(events, (size_t)row), "title",
                            ls_json_from_text(ls_db_text(rows, row, 0)));
    return rows != NULL;
}

char *ls_event_filter_patterns(const LsEventFilter *filter)
{
    if (!filter->event_type)
        return NULL;
    g_autoptr(GString) text = g_string_new(filter->event_type);
    g_string_replace(text, "_", "\\_", 0);
    g_string_replace(text, "*", "%", 0);
    g_auto(GStrv) patterns = g_strsplit_set(text->str, ", ", -1);
    return ls_db_array((const char *const *)patterns, g_strv_length(patterns));
}

bool ls_event_filter_check(const LsEventFilter *filter, GError **error)
{
    if (filter->event_type && filter->event_type[strspn(filter->event_type, TYPE_LETTERS "*, ")])
        return ls_fail(error, LS_ERROR_INVALID, "event_type: must be such as link.added,item.*");
    return !filter->correlation_id || ls_uuid_parse(filter->correlation_id, NULL) ||
           ls_fail(error, LS_ERROR_INVALID, "correlation_id: not a UUID");
}

const char *ls_event_filter_hidden_types(const LsEventFilter *filter, bool live)
{
    if (!filter->brief || filter->event_type)
        return NULL;
    return live || filter->subject || filter->subject_id || filter->correlation_id
               ? "{embedding.computed}"
               : "{embedding.computed,feed.polled," LS_FEED_ITEM "}";
}

json_t *ls_events_list(LsDb *db, const LsEventFilter *filter, const LsPaging *paging, GError **error)
{
    g_autofree char *since = ls_db_time_text(filter->since);
    g_autofree char *until = ls_db_time_text(filter->until);
    g_autofree char *types = ls_event_filter_patterns(filter);
    g_auto(LsPageRows) page = { 0 };
    if (!ls_page_fetch(db, "query/sql/list-events",
                       LS_PARAMS(filter->subject, filter->subject_id, types, filter->source,
                                 filter->correlation_id, since, until,
                                 ls_event_filter_hidden_types(filter, false)),
                       paging, &page, error))
        return NULL;

    g_autoptr(json_t) items = json_array();
    for (int row = 0; row < page.count; row++)
        json_array_append_new(items, ls_events_row_json(page.rows, row, filter->brief));
    if (filter->brief && !ls_events_name(db, items, error))
        return NULL;
    return ls_page_new(g_steal_pointer(&items), page.next);
}

json_t *ls_events_get(LsDb *db, const char *id, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "query/sql/get-event", LS_PARAMS(ls_uuid_parse(id, NULL) ? id : NULL), error);
    if (rows && PQntuples(rows) > 0)
        return ls_events_row_json(rows, 0, false);
    if (rows)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no event %s", id);
    return NULL;
}

gint64 ls_events_count_roots(LsDb *db, const char *correlation_id)
{
    g_autoptr(PGresult) row = ls_db_run(db, "query/sql/count-roots", LS_PARAMS(correlation_id), NULL);
    return row ? ls_db_int(row, 0, 0) : 0;
}

json_t *ls_dead_letters_list(LsDb *db, const LsPaging *paging, GError **error)
{
    return ls_page_query(db, "query/sql/list-dead-letters", LS_NO_PARAMS, paging, error);
}
