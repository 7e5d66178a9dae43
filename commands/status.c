#include "commands/status.h"

#include "common/consumer.h"
#include "common/programs.h"
#include "query/feeds/feeds.h"
#include "query/history/log.h"
#include "query/webhooks/webhooks.h"
#include "query/work.h"

static json_t *describe_failure(const GError *error)
{
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    return json_pack("{s:s}", "error", message);
}

static json_t *stream_status(LsStream *stream)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) info = ls_stream_call(stream, "STREAM.INFO", NULL, NULL, &error);
    g_autoptr(json_t) list = info ? ls_stream_call(stream, "CONSUMER.LIST", NULL, NULL, &error) : NULL;
    if (!list)
        return describe_failure(error);

    json_t *lag = json_object();
    size_t i;
    const json_t *consumer;
    json_array_foreach (json_object_get(list, "consumers"), i, consumer)
        json_object_set_new(lag, ls_json_text(consumer, "name"), json_integer(ls_consumer_lag(consumer)));
    const json_t *state = json_object_get(info, "state");
    return json_pack("{s:O?, s:O?, s:o}", "messages", json_object_get(state, "messages"), "bytes",
                     json_object_get(state, "bytes"), "lag", lag);
}

/* The enricher knows how the model is doing, and the database how much is waiting for it. */
static json_t *model_status(const json_t *enricher, const json_t *database)
{
    json_int_t backlog = 0;
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(database, "work"), i, item)
        if (g_str_equal(ls_json_text(item, "task"), "model"))
            backlog += ls_json_int(item, "due") + ls_json_int(item, "retrying");
    bool paused = false;
    json_array_foreach (json_object_get(database, "paused"), i, item)
        paused |= g_str_equal(json_string_value(item), "model");

    json_t *report = json_object_get(enricher, "model");
    if (!json_is_object(report) && backlog == 0)
        return json_null();
    double per_call = ls_json_number(report, "seconds_per_call");
    double at_once = MAX(ls_json_number(report, "concurrency"), 1);
    json_t *status = json_pack(
        "{s:n, s:I, s:b, s:o}", "name", "backlog", backlog, "paused", paused, "seconds_left",
        per_call > 0 ? json_integer((json_int_t)((double)backlog * per_call / at_once + 0.5)) : json_null());
    json_object_update(status, report);
    return status;
}

/* The ledger is asked after the searcher, so that nothing written before counts as indexed unless it is. */
static json_t *search_status(const json_t *searcher, const json_t *database, LsDb *db)
{
    gint64 end = 0;
    if (database)
        ls_log_position(db, NULL, &end, NULL);
    gint64 position = ls_json_int(searcher, "position");
    gint64 behind = position <= end ? end - position : end;
    return json_pack("{s:b, s:I, s:I, s:I, s:s?, s:s?, s:s?}", /* clang-format off */
        "running", json_is_object(searcher),
        "behind", (json_int_t)behind,
        "events", (json_int_t)end,
        "unembedded", (json_int_t)ls_json_int(searcher, "unembedded"),
        "model", ls_json_text(searcher, "model"),
        "renewing", ls_json_text(searcher, "renewing"),
        "waiting", ls_json_text(searcher, "waiting")); /* clang-format on */
}

typedef struct {
    const LsServiceProgram *program;
    LsStream *stream;
    GThread *thread;
} Question;

static void *ask_service(void *data)
{
    const Question *question = data;
    return ls_service_ask_status(question->stream, question->program->name);
}

/* All are asked at once: a database that hangs holds up the services too, and their silences would add up. */
json_t *ls_pipeline_status(LsService *service, LsDb *db)
{
    LsStream *stream = ls_service_stream(service);
    g_autoptr(GPtrArray) questions = g_ptr_array_new_with_free_func(g_free);
    for (const LsServiceProgram *program = ls_service_programs; program->name; program++) {
        if (g_str_equal(program->name, ls_service_name(service)))
            continue;
        Question *question = g_memdup2(&(Question){ program, stream }, sizeof *question);
        question->thread = g_thread_new("status", ask_service, question);
        g_ptr_array_add(questions, question);
    }
    g_autoptr(GError) failure = NULL;
    json_t *database = ls_work_status(db, &failure);

    json_t *services = json_pack("{s:{s:s}}", ls_service_name(service), "version", LS_VERSION);
    for (guint i = 0; i < questions->len; i++) {
        const Question *each = questions->pdata[i];
        json_t *report = g_thread_join(each->thread);
        if (report || !each->program->wanted_by[0])
            json_object_set_new(services, each->program->name, report ? report : json_null());
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}", /* clang-format off */
        "services", services,
        "stream", stream_status(stream),
        "database", database ? database : describe_failure(failure),
        "search", search_status(json_object_get(services, "searcher"), database, db),
        "failing_feeds", database ? ls_feeds_failing(db) : json_array(),
        "webhooks", database ? ls_webhooks_status(db) : json_array(),
        "model", model_status(json_object_get(services, "enricher"), database)); /* clang-format on */
}
