/* lifestream-connector: polls Home Assistant and Todoist for readings and todos.
 * It holds their tokens and only ever reads from them. It reads the database and writes only events. */
#include "common/error.h"
#include "common/http.h"
#include "common/text.h"
#include "services/connector/poller.h"

static const LsSource *const sources[] = { &ls_home_assistant, &ls_todoist };
static LsPoller *pollers[G_N_ELEMENTS(sources)];

static bool start(LsService *service, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (!ls_remote_is_wanted(&sources[i]->remote))
            continue;
        pollers[i] = ls_poller_start(service, sources[i], error);
        if (!pollers[i])
            return false;
    }
    return true;
}

static void report(json_t *status)
{
    json_t *reports = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        if (pollers[i])
            json_object_set_new(reports, sources[i]->name, ls_poller_report(pollers[i]));
    json_object_set_new(status, "sources", reports);
}

/* One source's failure does not hide what the other has to say. */
static char *check(GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    bool well = true;
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (!ls_remote_is_wanted(&sources[i]->remote))
            continue;
        g_autoptr(GError) failure = NULL;
        g_autoptr(LsRemote) remote = ls_remote_new(&sources[i]->remote, &failure);
        g_autofree char *finding = remote ? sources[i]->check(remote, &failure) : NULL;
        g_string_append_printf(line, "%s%s: %s", line->len > 0 ? ". " : "", sources[i]->name,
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
                                 .summary = "Polls Home Assistant and Todoist.",
                                 .start = start,
                                 .report = report,
                                 .check = check };
    return ls_service_main(&spec, argc, argv);
}
