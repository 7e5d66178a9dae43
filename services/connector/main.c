/* lifestream-connector: polls Home Assistant, Todoist and calendars.
 * It holds their tokens and only ever reads from them. It reads the database and writes only events. */
#include "common/error.h"
#include "common/http.h"
#include "common/text.h"
#include "services/connector/calendar/feed.h"
#include "services/connector/poller.h"

static GPtrArray *sources;
static GPtrArray *pollers;

static void find_sources(void)
{
    static const LsSource *const apis[] = { &ls_home_assistant, &ls_todoist };
    sources = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(apis); i++)
        if (ls_remote_is_wanted(&apis[i]->remote))
            g_ptr_array_add(sources, (LsSource *)apis[i]);
    ls_calendar_sources_add(sources);
}

static bool start(LsService *service, GError **error)
{
    find_sources();
    pollers = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++) {
        LsPoller *poller = ls_poller_start(service, sources->pdata[i], error);
        if (!poller)
            return false;
        g_ptr_array_add(pollers, poller);
    }
    return true;
}

static void report(json_t *status)
{
    json_t *reports = json_object();
    for (guint i = 0; i < pollers->len; i++)
        json_object_set_new(reports, ((LsSource *)sources->pdata[i])->name,
                            ls_poller_report(pollers->pdata[i]));
    json_object_set_new(status, "sources", reports);
}

static char *check_source(LsSource *source, GError **error)
{
    if (source->check_alone)
        return source->check_alone(source, error);
    g_autoptr(LsRemote) remote = ls_remote_new(&source->remote, error);
    return remote ? source->check(remote, error) : NULL;
}

/* One source's failure does not hide what the others have to say. */
static char *check(GError **error)
{
    find_sources();
    g_autoptr(GString) line = g_string_new(NULL);
    bool well = true;
    for (guint i = 0; i < sources->len; i++) {
        LsSource *source = sources->pdata[i];
        g_autoptr(GError) failure = NULL;
        g_autofree char *finding = check_source(source, &failure);
        g_string_append_printf(line, "%s%s: %s", line->len > 0 ? ". " : "", source->name,
                               finding ? finding : failure->message);
        well &= finding != NULL;
    }
    if (well)
        return g_strdup(ls_text_or(line->str, "no source is configured"));
    ls_fail(error, LS_ERROR_FAILED, "%s", line->str);
    return NULL;
}

int main(int argc, char **argv)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    const LsServiceSpec spec = { .name = "connector",
                                 .summary = "Polls Home Assistant, Todoist and calendars.",
                                 .start = start,
                                 .report = report,
                                 .check = check };
    return ls_service_main(&spec, argc, argv);
}
