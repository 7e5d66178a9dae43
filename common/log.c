#include "common/log.h"

#include "common/clock.h"
#include "common/config.h"
#include "common/text.h"

#include <stdio.h>

static GLogLevelFlags quietest;

static const char *level_name(GLogLevelFlags level)
{
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL))
        return "error";
    if (level & G_LOG_LEVEL_WARNING)
        return "warning";
    return level & G_LOG_LEVEL_DEBUG ? "debug" : "info";
}

static void write_line(const char *domain, GLogLevelFlags level, const char *message, void *program)
{
    if ((level & G_LOG_LEVEL_MASK) > quietest)
        return;
    g_autofree char *printable = ls_text_printable(message);
    fprintf(stderr, "%s %s %s: %s\n", ls_time_format(g_get_real_time()).text, (const char *)program,
            level_name(level), printable);
}

void ls_log_start(const char *program)
{
    const char *level = ls_setting("LIFESTREAM_LOG_LEVEL");
    quietest = G_LOG_LEVEL_INFO;
    if (g_str_equal(level, "debug"))
        quietest = G_LOG_LEVEL_DEBUG;
    else if (g_str_equal(level, "warning"))
        quietest = G_LOG_LEVEL_WARNING;
    g_log_set_default_handler(write_line, (void *)program);
}

void ls_trouble_report(LsTrouble *trouble, const char *doing, const GError *error)
{
    const char *reason = error ? error->message : NULL;
    if (g_strcmp0(reason, trouble->reason) == 0)
        return;
    if (reason)
        g_message("%s: %s; waiting", doing, reason);
    else
        g_message("%s: working again", doing);
    g_free(trouble->reason);
    trouble->reason = g_strdup(reason);
}
