/* The tool that tells a day, a week, a month or a year. */
#include "common/period-name.h"
#include "common/text.h"
#include "query/days/days.h"
#include "services/ingest/mcp/answer.h"
#include "services/ingest/mcp/call.h"
#include "subjects/link/id.h"
#include "subjects/measurement/sensor.h"

#include <string.h>

#define TITLE_BYTES 120
#define WORDS_BYTES 400
#define BUSIEST_LEVEL 4

/* What has a place in the reader can be read. */
static void tell_name(GString *out, const json_t *thing)
{
    const char *path = ls_text_or(ls_json_text(thing, "path"), "");
    g_autofree char *id = ls_link_id_find(path, strlen(path));
    if (id)
        g_string_append_printf(out, " %s", id);
    ls_answer_title(out, ls_json_text(thing, "title"), TITLE_BYTES);
    ls_answer_field(out, " · ", ls_json_text(thing, "detail"), TITLE_BYTES);
    ls_answer_field(out, ", quoting ", ls_json_text(thing, "quote"), WORDS_BYTES);
    ls_answer_field(out, ", noting ", ls_json_text(thing, "note"), WORDS_BYTES);
    g_string_append_c(out, '\n');
}

/* With its date, unless that is @day. */
static void tell_clock(const LsToolCall *call, const json_t *day, const char *time)
{
    bool is_within =
        g_strcmp0(time, ls_json_text(day, "since")) >= 0 && g_strcmp0(time, ls_json_text(day, "until")) < 0;
    ls_call_tell_time(call, time, is_within ? "%R" : "%F %R");
}

static void tell_item(const LsToolCall *call, const json_t *day, const json_t *item)
{
    GString *out = call->out;
    if (ls_json_flag(item, "all_day")) {
        g_string_append(out, "All day");
    } else {
        tell_clock(call, day, ls_json_text(item, "occurred_at"));
        if (ls_json_text(item, "ended_at")) {
            g_string_append(out, " to ");
            tell_clock(call, day, ls_json_text(item, "ended_at"));
        }
    }
    /* The verb of an event is made from its type, which its sender chose. */
    const char *verb = ls_json_text(item, "verb"), *kind = ls_json_text(item, "kind");
    if (g_strcmp0(kind, "event") == 0)
        ls_answer_field(out, " Event ", verb, TITLE_BYTES);
    else if (verb || kind)
        g_string_append_printf(out, " %s", ls_text_or(verb, kind));
    tell_name(out, item);

    size_t i;
    const json_t *part;
    json_array_foreach (json_object_get(item, "parts"), i, part) {
        if (!ls_json_flag(call->arguments, "unfold") && !ls_is_empty(ls_json_text(part, "title")))
            continue;
        g_string_append(out, "  ");
        tell_clock(call, day, ls_json_text(part, "occurred_at"));
        tell_name(out, part);
    }
}

static void tell_days(GString *out, const json_t *days, bool only_busiest)
{
    const char *heading = only_busiest ? "The busiest days:\n" : "";
    size_t i;
    const json_t *day;
    json_array_foreach (days, i, day) {
        if (ls_is_empty(ls_json_text(day, "summary")) ||
            (only_busiest && ls_json_int(day, "level") < BUSIEST_LEVEL))
            continue;
        g_string_append_printf(out, "%s%s %s\n", heading, ls_json_text(day, "date"),
                               ls_json_text(day, "summary"));
        heading = "";
    }
}

static void tell_sections(GString *out, const json_t *sections)
{
    size_t i, j;
    const json_t *section, *entry;
    json_array_foreach (sections, i, section) {
        ls_answer_quote(out, ls_json_text(section, "title"), TITLE_BYTES);
        g_string_append(out, ":\n");
        json_array_foreach (json_object_get(section, "entries"), j, entry)
            tell_name(g_string_append_c(out, ' '), entry);
    }
}

static void tell_series(GString *out, const json_t *all)
{
    static const char *const keys[] = { "min", "mean", "max" };
    size_t i;
    const json_t *series;
    json_array_foreach (all, i, series) {
        ls_answer_field(out, "Measured ", ls_json_text(series, "name"), TITLE_BYTES);
        ls_answer_field(out, " in ", ls_json_text(series, "unit"), TITLE_BYTES);
        for (size_t key = 0; key < G_N_ELEMENTS(keys); key++) {
            g_autofree char *value =
                ls_format_measured(json_number_value(json_object_get(series, keys[key])), "");
            g_string_append_printf(out, "%s %s %s", key == 0 ? ":" : ",", keys[key], value);
        }
        g_string_append_c(out, '\n');
    }
}

static void tell_period(const LsToolCall *call, const LsPeriod *period, const json_t *told)
{
    GString *out = call->out;
    ls_call_tell_time(call, ls_json_text(told, "since"), "%A %F");
    if (period->days > 1)
        g_string_append_printf(out, " to %s", ls_period_date(period, period->days - 1).text);
    g_string_append_printf(out, " (%s)\n", ls_json_text(told, "zone"));
    size_t heading = out->len;

    if (!ls_is_empty(ls_json_text(told, "summary")))
        g_string_append_printf(out, "In all: %s\n", ls_json_text(told, "summary"));
    tell_days(out, json_object_get(told, "days"), period->unit == LS_PERIOD_YEAR);
    const json_t *items = json_object_get(told, "items");
    for (size_t i = 0; i < json_array_size(items); i++)
        tell_item(call, told, json_array_get(items, i));
    tell_sections(out, json_object_get(told, "sections"));
    tell_series(out, json_object_get(told, "series"));
    if (out->len == heading)
        g_string_append(out, "Nothing was recorded.");
}

bool ls_tool_day(const LsToolCall *call, GError **error)
{
    GDateTime *now = call->assistant->now;
    g_autofree char *name = ls_period_named(ls_text_or(ls_call_text(call, "date"), "today"), now, error);
    g_prefix_error(error, "date: ");
    g_autofree char *zone = ls_zone_name(now);
    g_autoptr(LsPeriod) period = name ? ls_period_parse(name, zone, error) : NULL;
    g_autoptr(json_t) told = period ? ls_days_get(call->assistant->db, period, error) : NULL;
    if (!told)
        return false;
    tell_period(call, period, told);
    return ls_answer_keep_page(call->out, ls_call_number(call, "page", 1), error);
}
