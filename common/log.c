#include "common/log.h"

#include "common/clock.h"
#include "common/config.h"
#include "common/json.h"
#include "common/text.h"

#include <stdio.h>
#include <string.h>

#define SETTING_UP (20 * G_TIME_SPAN_SECOND)

static GLogLevelFlags quietest;
static bool as_json;
static const char *service_name;
static gint64 set_up_by; /* monotonic */

static const char *level_name(GLogLevelFlags level)
{
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL))
        return "error";
    if (level & G_LOG_LEVEL_WARNING)
        return "warning";
    return level & G_LOG_LEVEL_DEBUG ? "debug" : "info";
}

static void write_line(GLogLevelFlags level, const char *message, const LsEvent *event)
{
    if ((level & G_LOG_LEVEL_MASK) > quietest)
        return;
    g_autofree char *printable = ls_text_printable(message);
    LsTimeText now = ls_time_format(g_get_real_time());
    g_autoptr(GString) line = g_string_new(NULL);
    if (as_json) {
        g_autoptr(json_t) object =
            json_pack("{s:s, s:s, s:s, s:s, s:s*, s:s*}", "time", now.text, "service", service_name, "level",
                      level_name(level), "message", printable, "event_id", event ? event->id : NULL,
                      "correlation_id", event ? event->correlation_id : NULL);
        ls_json_append(line, object);
    } else {
        g_string_printf(line, "%s %s %s: %s", now.text, service_name, level_name(level), printable);
        if (event)
            g_string_append_printf(line, " event=%s correlation=%s", event->id, event->correlation_id);
    }
    fputs(g_string_append_c(line, '\n')->str, stderr);
}

static void handle(const char *domain, GLogLevelFlags level, const char *message, void *unused)
{
    write_line(level, message, NULL);
}

void ls_log_event(GLogLevelFlags level, const LsEvent *event, const char *what)
{
    if (level > quietest)
        return;
    g_autofree char *message = g_strdup_printf("%s %s: %s", event->event_type, event->subject_id, what);
    write_line(level, message, event);
}

void ls_log_start(const char *program)
{
    const char *level = ls_setting("LIFESTREAM_LOG_LEVEL");
    quietest = G_LOG_LEVEL_INFO;
    if (g_str_equal(level, "debug"))
        quietest = G_LOG_LEVEL_DEBUG;
    else if (g_str_equal(level, "warning"))
        quietest = G_LOG_LEVEL_WARNING;
    as_json = g_str_equal(ls_setting("LIFESTREAM_LOG_FORMAT"), "json");
    service_name = program;
    set_up_by = g_get_monotonic_time() + SETTING_UP;
    g_log_set_default_handler(handle, NULL);
}

void ls_trouble_report(LsTrouble *trouble, const char *doing, const GError *error)
{
    const char *reason = error ? error->message : NULL;
    bool is_expected = reason && strstr(reason, LS_NOT_SET_UP) && g_get_monotonic_time() < set_up_by;
    if (is_expected || g_strcmp0(reason, trouble->reason) == 0)
        return;
    if (reason)
        g_message("%s: %s; waiting", doing, reason);
    else
        g_message("%s: working again", doing);
    g_free(trouble->reason);
    trouble->reason = g_strdup(reason);
}
