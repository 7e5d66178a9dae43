/* The tool that lists what is measured, and gives the values. */
#include "common/error.h"
#include "common/period-name.h"
#include "common/text.h"
#include "query/measurements/series.h"
#include "services/ingest/mcp/answer.h"
#include "services/ingest/mcp/call.h"
#include "subjects/measurement/sensor.h"

#define NAME_BYTES 120
#define SERIES_AT_ONCE 3
#define MAX_ROWS 400
/* If more readings than these are asked for, they are summed up. */
#define SINGLE_READINGS 30
#define HOURLY_UP_TO (3 * G_TIME_SPAN_DAY)

static const char *unit_of(const json_t *series)
{
    return ls_text_or(ls_json_text(series, "unit"), "");
}

/* Those that have the name @words, or else those that have all of the words. */
static json_t *choose(const json_t *all, const char *words)
{
    g_autoptr(json_t) named = json_array();
    g_autoptr(json_t) near = json_array();
    size_t i;
    json_t *series;
    json_array_foreach (all, i, series) {
        const char *name = ls_json_text(series, "name");
        g_autofree char *text =
            g_strjoin(" ", name, unit_of(series), ls_json_text(series, "subject_id"), NULL);
        if (g_ascii_strcasecmp(name, words) == 0)
            json_array_append(named, series);
        if (ls_answer_has_words(text, words))
            json_array_append(near, series);
    }
    return json_incref(json_array_size(named) > 0 ? named : near);
}

static void tell_name(GString *out, const json_t *series)
{
    ls_answer_quote(out, ls_json_text(series, "name"), NAME_BYTES);
    ls_answer_field(out, " in ", unit_of(series), NAME_BYTES);
}

/* A single reading is its own lowest and highest, and counts once. */
static double number_of(const json_t *row, const char *key)
{
    return json_number_value(json_object_get(row, json_object_get(row, key) ? key : "value"));
}

static gint64 readings_of(const json_t *row)
{
    return MAX(ls_json_int(row, "readings"), 1);
}

static void tell_rounded(GString *out, const char *before, double value)
{
    g_autofree char *text = ls_format_measured(value, "");
    g_string_append(g_string_append(out, before), text);
}

static void tell_value(GString *out, const json_t *reading)
{
    g_string_append_printf(out, " %.10g", number_of(reading, "value"));
    if (json_is_number(json_object_get(reading, "humidity")))
        g_string_append_printf(out, " (humidity %.3g%%)", number_of(reading, "humidity"));
}

static void tell_latest(const LsToolCall *call, const json_t *series)
{
    tell_value(call->out, series);
    ls_call_tell_time(call, ls_json_text(series, "occurred_at"), " at %F %R\n");
}

static void tell_list(const LsToolCall *call, const json_t *all, const char *heading)
{
    g_string_append(call->out, heading);
    for (size_t i = 0; i < json_array_size(all); i++) {
        tell_name(call->out, json_array_get(all, i));
        g_string_append_c(call->out, ':');
        tell_latest(call, json_array_get(all, i));
    }
}

/* So that the model need not do sums. */
static void tell_totals(GString *out, const json_t *rows)
{
    gint64 readings = 0;
    double mean = 0, lowest = G_MAXDOUBLE, highest = -G_MAXDOUBLE;
    size_t i;
    const json_t *row;
    json_array_foreach (rows, i, row) {
        readings += readings_of(row);
        double share = (double)readings_of(row) / (double)readings;
        mean = mean * (1 - share) + number_of(row, "value") * share;
        lowest = MIN(lowest, number_of(row, "min"));
        highest = MAX(highest, number_of(row, "max"));
    }
    g_string_append_printf(out, ", %" G_GINT64_FORMAT " reading%s", readings, readings == 1 ? "" : "s");
    tell_rounded(out, ": min ", lowest);
    tell_rounded(out, ", mean ", mean);
    tell_rounded(out, ", max ", highest);
    g_string_append_c(out, '\n');
}

static void tell_rows(const LsToolCall *call, const json_t *rows, const char *by)
{
    if (by)
        g_string_append_printf(call->out, "Each %s's min, mean and max:\n", by);
    for (size_t i = json_array_size(rows); i-- > 0;) {
        const json_t *row = json_array_get(rows, i);
        ls_call_tell_time(call, ls_json_text(row, "occurred_at"),
                          g_strcmp0(by, "day") == 0 ? "%F:" : "%F %R:");
        if (by) {
            tell_rounded(call->out, " ", number_of(row, "min"));
            tell_rounded(call->out, " ", number_of(row, "value"));
            tell_rounded(call->out, " ", number_of(row, "max"));
        } else {
            tell_value(call->out, row);
        }
        g_string_append_c(call->out, '\n');
    }
}

/* A span of few readings gets them all, and a longer one its hours or days. Without a start, that span is the
 * last day, unless the sensor reports so seldom that its last few readings say more. */
static json_t *fetch_suitably(LsDb *db, LsReadingFilter *filter, GError **error)
{
    gint64 until = filter->until == LS_TIME_NONE ? g_get_real_time() : filter->until;
    g_autoptr(json_t) few = ls_readings_list(db, filter, &(LsPaging){ SINGLE_READINGS }, error);
    if (!ls_json_text(few, "next"))
        return g_steal_pointer(&few);
    if (filter->since == LS_TIME_NONE) {
        filter->since = until - G_TIME_SPAN_DAY;
        const json_t *earliest = json_array_get(json_object_get(few, "items"), SINGLE_READINGS - 1);
        if (g_strcmp0(ls_json_text(earliest, "occurred_at"), ls_time_format(filter->since).text) < 0)
            return g_steal_pointer(&few);
    }
    filter->by = until - filter->since <= HOURLY_UP_TO ? "hour" : "day";
    return ls_readings_list(db, filter, &(LsPaging){ MAX_ROWS }, error);
}

static json_t *fetch_rows(const LsToolCall *call, LsReadingFilter *filter, GError **error)
{
    const char *by = ls_call_text(call, "by");
    if (!by)
        return fetch_suitably(call->assistant->db, filter, error);
    filter->by = g_str_equal(by, "reading") ? NULL : by;
    LsPaging paging = { filter->since == LS_TIME_NONE ? SINGLE_READINGS : MAX_ROWS };
    return ls_readings_list(call->assistant->db, filter, &paging, error);
}

static bool tell_values(const LsToolCall *call, const json_t *series, LsReadingFilter filter, GError **error)
{
    filter.subject_id = ls_json_text(series, "subject_id");
    filter.quantity = ls_json_text(series, "quantity");
    filter.unit = unit_of(series);
    g_autoptr(json_t) page = fetch_rows(call, &filter, error);
    const json_t *rows = json_object_get(page, "items");
    tell_name(call->out, series);
    if (json_array_size(rows) == 0) {
        g_string_append(call->out, " has no readings in that time. Its latest was");
        tell_latest(call, series);
        return page != NULL;
    }
    if (ls_json_text(page, "next"))
        g_string_append(call->out, " (only the latest rows; for earlier ones, set until)");
    tell_totals(call->out, rows);
    tell_rows(call, rows, filter.by);
    return true;
}

static bool read_span(const LsToolCall *call, LsReadingFilter *filter, GError **error)
{
    if (!ls_call_time(call, "since", &filter->since, error) ||
        !ls_call_time(call, "until", &filter->until, error))
        return false;
    return filter->until == LS_TIME_NONE || filter->since < filter->until ||
           ls_fail(error, LS_ERROR_INVALID, "until: must be after since. A date means its start");
}

bool ls_tool_measurements(const LsToolCall *call, GError **error)
{
    g_autofree char *zone = ls_zone_name(call->assistant->now);
    LsReadingFilter filter = { .zone = zone };
    g_autoptr(json_t) page =
        read_span(call, &filter, error) ? ls_series_list(call->assistant->db, error) : NULL;
    if (!page)
        return false;
    const json_t *all = json_object_get(page, "items");
    const char *words = ls_call_text(call, "series");
    g_autoptr(json_t) chosen = words ? choose(all, words) : NULL;
    if (json_array_size(all) == 0)
        g_string_append(call->out, "No sensor has reported anything.");
    else if (!words)
        tell_list(call, all, "Each series with its latest reading. For more values, name one as series.\n");
    else if (json_array_size(chosen) == 0)
        tell_list(call, all, "No series has those words. These exist, each with its latest reading:\n");
    else if (json_array_size(chosen) > SERIES_AT_ONCE)
        tell_list(call, chosen, "These match, each with its latest reading. For more values, name one.\n");
    else
        for (size_t i = 0; i < json_array_size(chosen); i++)
            if (!tell_values(call, json_array_get(chosen, i), filter, error))
                return false;
    return ls_answer_keep_page(call->out, ls_call_number(call, "page", 1), error);
}
