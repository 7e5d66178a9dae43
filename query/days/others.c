/* Events of the types that nobody declared, such as a git hook's. */
#include "common/event-summary.h"
#include "common/ledger.h"
#include "query/days/own-sources.h"
#include "query/days/paths.h"
#include "query/days/runs.h"
#include "subjects/kind.h"

#define LONGEST_LIST 4 /* more of one type are a run */
#define PARTS "30"
#define MOST_A_DAY 50
#define MOST_A_MONTH 1000

static char *declared_types(void)
{
    g_autoptr(GPtrArray) types = ls_declared_types();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < types->len; i++)
        g_ptr_array_add(names, (char *)((const LsEventType *)types->pdata[i])->name);
    return ls_db_list(names);
}

/* "song.played" reads as "Song played". */
static char *type_in_words(const char *type)
{
    char *words = g_strdelimit(g_strdup(type), "._", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return words;
}

static json_t *item_of(const LsEvent *event, const char *verb)
{
    g_autofree char *summary = ls_event_summary(event);
    g_auto(GStrv) halves = g_strsplit(*summary ? summary : event->subject_id, " · ", 2);
    g_autofree char *path = g_strconcat("/timeline/events?only=", event->id, NULL);
    return ls_day_item(&(LsDayItem){ "event", event->subject_id, event->occurred_at, .icon = "timeline",
                                     .verb = verb, .title = halves[0], .detail = halves[1], .path = path });
}

static void tell_type(const LsPeriod *day, const GPtrArray *events, gint64 total, json_t *page)
{
    const LsEvent *first = events->pdata[0];
    g_autofree char *verb = type_in_words(first->event_type);
    json_t *items = total > LONGEST_LIST ? json_array() : json_object_get(page, "items");
    for (guint i = 0; i < events->len; i++)
        json_array_append_new(items, item_of(events->pdata[i], verb));
    if (total <= LONGEST_LIST)
        return;
    LsDateText date = ls_period_date(day, 0);
    g_autofree char *names = ls_run_name_parts(items);
    g_autofree char *title = ls_day_amount(total, "time", "times");
    g_autofree char *path = ls_path_to_events(first->event_type, date.text, date.text);
    ls_day_add_item(page, &(LsDayItem){ "event", NULL, first->occurred_at, .icon = "timeline", .verb = verb,
                                        .title = title, .detail = names, .path = path, .count = (guint)total,
                                        .parts = items });
}

static bool tell(LsDb *db, const LsPeriod *day, json_t *page, GError **error)
{
    g_autofree char *declared = declared_types();
    g_autoptr(PGresult) rows = ls_db_run(db, "query/days/sql/others",
                                         LS_PARAMS(declared, day->since_text, day->until_text, PARTS), error);
    for (int row = 0; row < PQntuples(rows);) {
        g_autoptr(GPtrArray) events = ls_events_new();
        int first = row;
        for (; row < PQntuples(rows) && g_str_equal(ls_db_text(rows, row, 4), ls_db_text(rows, first, 4));
             row++) {
            LsEvent *event = ls_ledger_event(rows, row, NULL);
            if (event)
                g_ptr_array_add(events, event);
        }
        if (events->len > 0)
            tell_type(day, events, ls_db_int(rows, first, 3), page);
    }
    return rows != NULL;
}

static bool digest(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    g_autofree char *declared = declared_types();
    g_autoptr(PGresult) rows = ls_db_run(
        db, "query/days/sql/digest-others",
        LS_PARAMS(declared, period->since_text, period->until_text, G_STRINGIFY(MOST_A_MONTH)), error);
    json_t *entries =
        PQntuples(rows) > 0 ? ls_day_add_section(page, &(LsDaySection){ "event", "timeline", "Also" }) : NULL;
    for (int row = 0; row < PQntuples(rows); row++) {
        const char *type = ls_db_text(rows, row, 0);
        gint64 count = ls_db_int(rows, row, 1);
        g_autofree char *title = type_in_words(type);
        g_autofree char *often =
            ls_day_amount(count, "time", count < MOST_A_MONTH ? "times" : "times or more");
        g_autofree char *path = ls_path_to_events(type, ls_period_date(period, 0).text,
                                                  ls_period_date(period, period->days - 1).text);
        ls_day_add_entry(entries, title, often, path);
    }
    return rows != NULL;
}

static PGresult *count(LsDb *db, const LsPeriod *period, GError **error)
{
    g_autofree char *declared = declared_types();
    return ls_db_run(db, "query/days/sql/count-others",
                     LS_PARAMS(period->bounds_text, declared, G_STRINGIFY(MOST_A_DAY)), error);
}

const LsDaySource ls_other_days = { tell,
                                    digest,
                                    .one = "other event",
                                    .many = "other events",
                                    .per_deed = 10,
                                    .count_by = count,
                                    .most = MOST_A_DAY };
