#include "services/enricher/tags/suggestions.h"

#include "common/json.h"
#include "common/ledger.h"
#include "common/text.h"
#include "services/enricher/study.h"
#include "services/enricher/worker.h"
#include "subjects/tags/events.h"

typedef struct {
    LsCall *call;
    char *subject_id;
    json_t *answer;
} Request;

static json_t *suggest(const char *subject_id, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, (char *)subject_id);
    g_autoptr(GHashTable) histories =
        ls_ledger_histories_of(ls_worker_db(), ids, "link", LS_TIME_NONE, error);
    if (!histories)
        return NULL;
    const GPtrArray *history = g_hash_table_lookup(histories, subject_id);
    g_autoptr(LsLink) link = history ? ls_link_fold(history) : NULL;
    g_autoptr(GPtrArray) names = link && link->url ? ls_study_nearest_tags(link, error) : g_ptr_array_new();
    return names ? json_pack("{s:o}", "names",
                             ls_json_from_strings((const char *const *)names->pdata, names->len))
                 : NULL;
}

static void work(void *data)
{
    Request *request = data;
    g_autoptr(GError) error = NULL;
    json_t *answer = suggest(request->subject_id, &error);
    request->answer = answer ? answer : ls_stream_refusal(error);
}

static void reply(void *data)
{
    g_autofree Request *request = data;
    ls_call_answer(request->call, request->answer);
    g_free(request->subject_id);
}

static void on_call(LsCall *call, const json_t *body, void *unused)
{
    Request request = { call, g_strdup(ls_text_or(ls_json_text(body, "subject_id"), "")) };
    ls_worker_run(LS_LANE_LIVE, work, reply, g_memdup2(&request, sizeof request));
}

void ls_suggestions_start(LsService *service)
{
    ls_stream_serve_later(ls_service_stream(service), LS_SUGGESTIONS_SUBJECT, on_call, NULL);
}
