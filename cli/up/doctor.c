/* lifestream doctor: tries each part that lifestream depends on, and says what to fix. */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/store-check.h"
#include "cli/up/probes.h"
#include "cli/up/services.h"
#include "cli/up/settings.h"
#include "common/config.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>

typedef struct {
    bool json;
    bool quick;
    bool failed;
} Report;

static const struct {
    const char *name;
    const char *setting;
    char *(*probe)(const char *url, GError **error);
} probes[] = {
    { "nats", "NATS_URL", ls_probe_nats },
    { "postgres", "DATABASE_URL", ls_probe_postgres },
    { "http", "LIFESTREAM_URL", ls_probe_http },
};

static void add_line(Report *report, const char *name, const char *finding, const GError *error)
{
    g_autofree char *detail = ls_text_printable(error ? error->message : finding);
    report->failed |= error != NULL;
    if (report->json) {
        g_autoptr(json_t) line = json_pack("{s:s, s:b, s:s}", "check", name, "ok", !error, "detail", detail);
        ls_print_json(line);
    } else {
        printf("%-4s  %-12s  %s\n", error ? "FAIL" : "ok", name, detail);
    }
    fflush(stdout);
}

static char *check_service(const LsServiceProgram *service, const char *dir, GError **error)
{
    g_autofree char *path = ls_service_path(service, error);
    g_auto(GStrv) environment = ls_service_environment(service, dir, NULL);
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int wait_status = 0;
    if (!path || !g_spawn_sync(NULL, (char *[]){ path, "--check", NULL }, environment, G_SPAWN_DEFAULT, NULL,
                               NULL, &out, &err, &wait_status, error))
        return NULL;

    const char *said = ls_text_or(g_strstrip(out), g_strstrip(err));
    if (wait_status == 0)
        return g_strdup(said);
    if (*said)
        ls_fail(error, LS_ERROR_FAILED, "%s", said);
    else
        g_spawn_check_wait_status(wait_status, error);
    return NULL;
}

static void check_files(Report *report)
{
    g_autoptr(GError) error = NULL;
    ls_client_open_at(ls_setting("LIFESTREAM_URL"), ls_setting("LIFESTREAM_TOKEN"));
    g_autofree char *finding = ls_store_examine(report->quick, &error);
    add_line(report, "files", finding, error);
}

static void check_parts(Report *report, const char *dir)
{
    bool served = false;
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        g_autoptr(GError) error = NULL;
        const char *url = ls_setting(probes[i].setting);
        g_autofree char *finding = url ? probes[i].probe(url, &error) : NULL;
        if (!url)
            ls_fail(&error, LS_ERROR_NOT_FOUND, "nothing runs on %s; start `lifestream up`, or set %s", dir,
                    probes[i].setting);
        add_line(report, probes[i].name, finding, error);
        served |= probes[i].probe == ls_probe_http && !error;
    }
    for (const LsServiceProgram *service = ls_service_programs; service->name; service++) {
        if (!ls_service_is_wanted(service))
            continue;
        g_autoptr(GError) error = NULL;
        g_autofree char *finding = check_service(service, dir, &error);
        add_line(report, service->name, finding, error);
    }
    if (served)
        check_files(report);
}

int ls_verb_doctor(int argc, char **argv)
{
    gboolean quick = FALSE;
    const GOptionEntry options[] = {
        { "quick", 0, 0, G_OPTION_ARG_NONE, &quick, "Compare the sizes of stored files, and read none",
          NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    Report report = { arguments->json, quick };
    g_autoptr(GError) error = NULL;
    bool loaded = ls_settings_load_dir(arguments->data_dir, &error);
    ls_settings_warn_of_strays();
    add_line(&report, "settings", "every value is valid", error);
    if (loaded)
        check_parts(&report, arguments->data_dir);
    return report.failed ? LS_EXIT_FAILED : LS_EXIT_OK;
}
