#include "commands/forget-span.h"

#include "commands/forget.h"
#include "common/error.h"
#include "common/text.h"
#include "query/days/period.h"
#include "subjects/any/events.h"
#include "subjects/any/span.h"
#include "subjects/kind.h"

#include <string.h>

/* Of lifestream's own kinds, only these lose a span: what part of a link's history says, nobody ever said. */
static const struct {
    const char *name;
    const char *subject;
} sources[] = {
    { "measurements", "measurement" },
    { "measurements", "home.temperature" },
    { "temperatures", "home.temperature" },
    { "listens", "music" },
    { "places", "location" },
    { "calendar", "appointment" },
};

typedef struct {
    GPtrArray *subjects;
    const char *subject_id; /* NULL for all of those kinds */
    gint64 since;
    gint64 until;
} Reach;

static void clear_reach(Reach *reach)
{
    g_clear_pointer(&reach->subjects, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, clear_reach)

static bool read_end(const char *field, const char *text, GTimeZone *zone, gint64 *time, GError **error)
{
    if (ls_is_empty(text))
        return ls_fail(error, LS_ERROR_INVALID, "%s: missing; a span needs both its ends", field);
    if (ls_time_parse_in(text, zone, time, error))
        return true;
    g_prefix_error(error, "%s: ", field);
    return false;
}

static bool read_ends(const LsSpanRequest *asked, Reach *reach, GError **error)
{
    g_autoptr(GTimeZone) zone = ls_zone_find(asked->zone);
    if (!zone)
        return ls_fail(error, LS_ERROR_INVALID, "zone: not a time zone such as Europe/Berlin");
    return read_end("since", asked->since, zone, &reach->since, error) &&
           read_end("until", asked->until, zone, &reach->until, error) &&
           (reach->since < reach->until ||
            ls_fail(error, LS_ERROR_INVALID, "until: must be later than since, and is not itself included"));
}

static bool can_lose_span(const char *subject)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (g_str_equal(sources[i].subject, subject))
            return true;
    g_autoptr(GPtrArray) types = ls_declared_types();
    for (guint i = 0; i < types->len; i++)
        if (g_strcmp0(((const LsEventType *)types->pdata[i])->subject, subject) == 0)
            return false;
    return !ls_kind_find(subject) && !g_str_equal(subject, "tag");
}

static bool find_subjects(LsDb *db, const char *of, Reach *reach, GError **error)
{
    reach->subjects = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (g_str_equal(sources[i].name, of))
            g_ptr_array_add(reach->subjects, g_strdup(sources[i].subject));
    if (reach->subjects->len > 0)
        return true;

    g_autoptr(PGresult) kinds = ls_db_run(db, "commands/sql/find-kinds", LS_PARAMS(of), error);
    if (!kinds)
        return false;
    for (int row = 0; row < PQntuples(kinds); row++) {
        const char *subject = ls_db_text(kinds, row, 0);
        if (!can_lose_span(subject))
            return ls_fail(error, LS_ERROR_INVALID, "a subject of the kind %s cannot be forgotten for a span",
                           subject);
        g_ptr_array_add(reach->subjects, g_strdup(subject));
        reach->subject_id = ls_db_bool(kinds, row, 1) ? of : NULL;
    }
    return reach->subjects->len > 0 ||
           ls_fail(
               error, LS_ERROR_NOT_FOUND,
               "the log has nothing about %s; the sources are measurements, temperatures, listens, places "
               "and calendar",
               of);
}

static PGresult *look(LsDb *db, const char *statement, const Reach *reach, GError **error)
{
    g_autoptr(GPtrArray) folded = g_ptr_array_new();
    for (guint i = 0; i < reach->subjects->len; i++)
        if (ls_subject_is_folded(reach->subjects->pdata[i]))
            g_ptr_array_add(folded, reach->subjects->pdata[i]);
    g_autofree char *subject_array = ls_db_list(reach->subjects);
    g_autofree char *folded_array = ls_db_list(folded);
    return ls_db_run(db, statement,
                     LS_PARAMS(subject_array, reach->subject_id, ls_time_format(reach->since).text,
                               ls_time_format(reach->until).text, folded_array),
                     error);
}

static bool read_request(LsDb *db, const LsSpanRequest *asked, Reach *reach, GError **error)
{
    if (ls_is_empty(asked->of))
        return ls_fail(error, LS_ERROR_INVALID, "of: missing");
    return read_ends(asked, reach, error) && find_subjects(db, asked->of, reach, error);
}

static bool fail_as_empty(const LsSpanRequest *asked, GError **error)
{
    return ls_fail(error, LS_ERROR_NOT_FOUND, "the log has nothing of %s in that span", asked->of);
}

json_t *ls_span_plan(LsDb *db, const LsSpanRequest *asked, GError **error)
{
    g_auto(Reach) reach = { 0 };
    g_autoptr(PGresult) row =
        read_request(db, asked, &reach, error) ? look(db, "commands/sql/plan-span", &reach, error) : NULL;
    return row && (ls_db_int(row, 0, 0) > 0 || fail_as_empty(asked, error)) ? ls_db_row_json(row, 0) : NULL;
}

/* @latest is the last stamp of what it covers, which no clock of ours need have reached. */
static bool add_span(LsWrite *write, const Reach *reach, const char *subject, gint64 latest, GError **error)
{
    Google__Protobuf__Timestamp since = ls_timestamp_from_time(reach->since);
    Google__Protobuf__Timestamp until = ls_timestamp_from_time(reach->until);
    Ls__SpanForgotten payload = LS__SPAN_FORGOTTEN__INIT;
    payload.subject = (char *)subject;
    payload.subject_id = (char *)reach->subject_id;
    payload.since = &since;
    payload.until = &until;

    LsDraft draft = ls_write_draft(write, &ls_subject_forgotten, NULL);
    g_autofree char *own_id = g_strconcat(LS_SPAN_SUBJECT ":", draft.id, NULL);
    gint64 now = ls_time_stamp();
    draft.subject = LS_SPAN_SUBJECT;
    draft.subject_id = own_id;
    draft.occurred_at = draft.occurred_at ? draft.occurred_at : &now;
    draft.received_at = MAX(now, latest + 1);
    return ls_write_add(write, ls_event_new(&draft, &payload.base, error));
}

bool ls_command_forget_span(LsWrite *write, LsDb *db, const LsSpanRequest *asked, GError **error)
{
    g_auto(Reach) reach = { 0 };
    g_autoptr(PGresult) found =
        read_request(db, asked, &reach, error) ? look(db, "commands/sql/survey-span", &reach, error) : NULL;
    if (!found)
        return false;
    gint64 latest = ls_db_time(found, 0, 0);
    if (latest == LS_TIME_NONE)
        return fail_as_empty(asked, error);
    for (guint i = 0; i < reach.subjects->len; i++)
        if (!add_span(write, &reach, reach.subjects->pdata[i], latest, error))
            return false;

    g_auto(GStrv) subjects = ls_db_strings(found, 0, 1);
    g_auto(GStrv) subject_ids = ls_db_strings(found, 0, 2);
    for (size_t i = 0; subjects[i]; i++)
        if (!ls_forgetting_add_tombstone(write, subjects[i], subject_ids[i], error))
            return false;
    return ls_write_set_receipt(write, json_pack("{s:s}", "correlation_id", ls_write_correlation_id(write)));
}
