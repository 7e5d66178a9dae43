/* lifestream-enricher: gives each fetched link its tags, summaries and language.
 * It reads the database and writes only events. Nothing leaves the machine unless a model is configured. */
#include "common/config.h"
#include "common/error.h"
#include "common/text.h"
#include "services/enricher/consult.h"
#include "services/enricher/model/client.h"
#include "services/enricher/result.h"
#include "services/enricher/tags/suggestions.h"
#include "subjects/link/events.h"

/* A job is short, but keeps its place until its result is in the ledger. */
#define JOBS_AT_ONCE 128

static bool has_model(void)
{
    return !ls_is_empty(ls_setting("LIFESTREAM_LLM_URL"));
}

static bool check_settings(GError **error)
{
    if (has_model() && ls_is_empty(ls_setting("LIFESTREAM_LLM_MODEL")))
        return ls_fail(error, LS_ERROR_INVALID,
                       "LIFESTREAM_LLM_URL is set, so LIFESTREAM_LLM_MODEL must name a model");
    return true;
}

static void finish_builtin(LsStudy *study)
{
    if (study->error)
        ls_postpone(study->job, study->error);
    else
        ls_finish_builtin(study, false);
    ls_study_free(study);
}

static void enrich_builtin(LsJob *job)
{
    ls_study(job, finish_builtin);
}

static bool start(LsService *service, GError **error)
{
    if (!check_settings(error))
        return false;
    ls_study_start(service);
    ls_suggestions_start(service);
    if (has_model())
        ls_consult_start(service);
    const LsAgentSpec spec = { .task = "enrich",
                               .concurrency = JOBS_AT_ONCE + ls_setting_number("LIFESTREAM_LLM_CONCURRENCY"),
                               .handle = has_model() ? ls_consult_or_stand_in : enrich_builtin };
    ls_agent_start(service, &spec);
    return true;
}

static void report(json_t *status)
{
    json_object_set_new(status, "model", has_model() ? ls_consult_report() : json_null());
}

static char *check(GError **error)
{
    if (!has_model())
        return g_strdup("no model is configured, so the built-in enricher tags and summarises");
    return check_settings(error) ? ls_client_check(error) : NULL;
}

int main(int argc, char **argv)
{
    const LsServiceSpec spec = { .name = "enricher",
                                 .summary = "Tags and summarises fetched links.",
                                 .start = start,
                                 .report = report,
                                 .check = check };
    return ls_service_main(&spec, argc, argv);
}
