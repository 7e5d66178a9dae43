#include "services/materializer/series.h"

#include "common/clock.h"
#include "subjects/kind.h"

#include <string.h>

enum {
    SUBJECT_IDS,
    INSTANTS,
    PARTS,
    STAMPS,
    EVENT_IDS,
    KEY_PARAMS
};

static bool is_measured(const LsKind *kind, const LsEvent *event)
{
    for (const LsEventType *const *type = kind->event_types; *type; type++)
        if (event->type == *type)
            return g_str_equal(event->subject, kind->subject);
    return false;
}

static const char *part_of(const LsKind *kind, const LsEvent *event)
{
    return kind->part_of ? kind->part_of(event) : event->subject_id;
}

static int compare_keys(const LsKind *kind, const LsEvent *a, const LsEvent *b)
{
    int order = strcmp(a->subject_id, b->subject_id);
    if (order == 0)
        order = (a->occurred_at > b->occurred_at) - (a->occurred_at < b->occurred_at);
    return order != 0 ? order : strcmp(part_of(kind, a), part_of(kind, b));
}

static int compare_events(const void *left, const void *right, void *kind)
{
    return compare_keys(kind, *(LsEvent *const *)left, *(LsEvent *const *)right);
}

/* The last to be received for each key, in the order of the keys, in which the index is quickest to fill. */
static GPtrArray *select_latest(const LsKind *kind, const GPtrArray *events)
{
    GPtrArray *measured = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        if (is_measured(kind, events->pdata[i]))
            g_ptr_array_add(measured, events->pdata[i]);
    ls_events_sort(measured);
    g_ptr_array_sort_with_data(measured, compare_events, (void *)kind); /* which is stable */

    guint kept = 0;
    for (guint i = 0; i < measured->len; i++)
        if (i + 1 == measured->len || compare_keys(kind, measured->pdata[i], measured->pdata[i + 1]) != 0)
            measured->pdata[kept++] = measured->pdata[i];
    g_ptr_array_set_size(measured, (int)kept);
    return measured;
}

/* The result has the places in @events of those that a stored row outlasts. */
static PGresult *make_room(LsDb *db, const LsKind *kind, const GPtrArray *events, GError **error)
{
    size_t count = events->len;
    g_autofree const char **texts = g_new(const char *, KEY_PARAMS *count);
    g_autofree LsTimeText *instants = g_new(LsTimeText, count);
    g_autofree LsTimeText *stamps = g_new(LsTimeText, count);
    for (size_t i = 0; i < count; i++) {
        const LsEvent *event = events->pdata[i];
        instants[i] = ls_time_format(event->occurred_at);
        stamps[i] = ls_time_format(event->received_at);
        texts[SUBJECT_IDS * count + i] = event->subject_id;
        texts[INSTANTS * count + i] = instants[i].text;
        texts[PARTS * count + i] = part_of(kind, event);
        texts[STAMPS * count + i] = stamps[i].text;
        texts[EVENT_IDS * count + i] = event->id;
    }
    g_auto(GStrv) arrays = g_new0(char *, KEY_PARAMS + 1);
    for (size_t param = 0; param < KEY_PARAMS; param++)
        arrays[param] = ls_db_array(texts + param * count, count);

    g_autofree char *begun = ls_db_fill_in("services/materializer/sql/make-room-in-series", kind->series);
    g_autoptr(GString) sql = g_string_new(begun);
    g_string_replace(sql, "{part}", kind->series_part ? kind->series_part : "subject_id", 0);
    return ls_db_run_text(db, sql->str, (LsParams){ (const char *const *)arrays, KEY_PARAMS }, error);
}

static void add_row(LsRows *rows, const LsKind *kind, const LsEvent *event)
{
    LsRow row = ls_row_begin(rows);
    ls_row_text(row, "subject_id", event->subject_id);
    ls_row_time(row, "occurred_at", event->occurred_at);
    ls_row_time(row, "received_at", event->received_at);
    ls_row_uuid(row, "event_id", event->id);
    kind->measure(event, row);
}

static bool store_kind(LsDb *db, const LsKind *kind, const GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) latest = select_latest(kind, events);
    if (latest->len == 0)
        return true;
    g_autoptr(PGresult) late = make_room(db, kind, latest, error);
    if (!late)
        return false;
    g_auto(LsRows) rows = ls_rows_new();
    int passed = 0;
    for (guint i = 0; i < latest->len; i++) {
        if (passed < PQntuples(late) && ls_db_int(late, passed, 0) == i)
            passed++;
        else
            add_row(&rows, kind, latest->pdata[i]);
    }
    return rows.bytes->len == 0 || ls_db_copy(db, ls_rows_target(&rows, kind->series), rows.bytes, error);
}

bool ls_series_store(LsDb *db, const GPtrArray *events, GError **error)
{
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        if ((*kind)->series && !store_kind(db, *kind, events, error))
            return false;
    return true;
}
