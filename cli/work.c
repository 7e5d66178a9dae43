/* lifestream redo, pause and resume */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/redone.h"
#include "cli/subject.h"
#include "common/error.h"
#include "subjects/task.h"

#define POLL_PAUSE (200 * G_TIME_SPAN_MILLISECOND)

static bool add_named_links(json_t *body, const LsArguments *arguments, GError **error)
{
    json_t *ids = ls_link_arguments(arguments->words + 1, arguments->count - 1, error);
    return json_object_set_new(body, "subject_ids", ids) == 0;
}

/* An older model is any but the one that the enricher uses now. */
static bool add_current_model(json_t *body, GError **error)
{
    g_autoptr(json_t) status = ls_client_call("GET", "/v1/status", NULL, error);
    if (!status)
        return false;
    const json_t *enricher = json_object_get(json_object_get(status, "services"), "enricher");
    const char *name = ls_json_text(json_object_get(enricher, "model"), "name");
    if (!name)
        return ls_fail(error, LS_ERROR_FAILED,
                       "the enricher is not running with a model; use --all to redo every link");
    return json_object_set_new(body, "not_by_model", json_string(name)) == 0;
}

static json_t *follow(const json_t *receipt, GError **error)
{
    g_autofree char *path = g_strconcat("/v1/progress/", ls_json_text(receipt, "correlation_id"), NULL);
    json_int_t total = ls_json_int(receipt, "links");
    for (;; g_usleep(POLL_PAUSE)) {
        g_autoptr(json_t) progress = ls_client_call("GET", path, NULL, error);
        json_int_t left = total - ls_json_int(progress, "requested") + ls_json_int(progress, "due");
        if (!progress || left <= 0) {
            ls_print_progress(NULL);
            return g_steal_pointer(&progress);
        }
        g_autofree char *line = g_strdup_printf("%d of %d done (Ctrl-C stops watching, not the work)",
                                                (int)(total - left), (int)total);
        ls_print_progress(line);
    }
}

static void report(const json_t *asked, const json_t *receipt, bool waited)
{
    g_autofree char *links = ls_format_links(ls_json_int(receipt, "links"));
    int retrying = (int)ls_json_int(receipt, "retrying");
    ls_print("%s %s", links, waited ? "redone" : "queued");
    if (retrying > 0)
        ls_print("%d of them failed for now, and will be tried again", retrying);
    if (json_object_get(receipt, "without_source"))
        ls_redone_print_rereadings(receipt);
    else if (waited && g_str_equal(ls_json_text(asked, "task"), "fetch"))
        ls_redone_print_held(json_object_get(asked, "subject_ids"));
}

int ls_verb_redo(int argc, char **argv)
{
    gboolean failed = FALSE;
    gboolean older_model = FALSE;
    gboolean all = FALSE;
    gboolean no_wait = FALSE;
    const GOptionEntry options[] = {
        { "failed", 0, 0, G_OPTION_ARG_NONE, &failed, "Every link on which it failed", NULL },
        { "older-model", 0, 0, G_OPTION_ARG_NONE, &older_model,
          "Every link that the present model has not enriched", NULL },
        { "all", 0, 0, G_OPTION_ARG_NONE, &all, "Every link", NULL },
        { "no-wait", 0, 0, G_OPTION_ARG_NONE, &no_wait, "Queue the work without watching its progress",
          NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    const char *task = arguments->words[0];
    g_autofree char *choices = ls_task_choices(true);
    if (!ls_task_find(task) || !ls_task_find(task)->request)
        return ls_command_misuse("redo takes %s first", choices);
    if ((arguments->count > 1) == (failed || older_model || all))
        return ls_command_misuse("name some links, or give --failed, --older-model or --all");

    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) body =
        json_pack("{s:s, s:b, s:b, s:b}", "task", task, "bulk", true, "failed", failed, "all", all);
    if (!ls_client_open(arguments, &error) ||
        (arguments->count > 1 && !add_named_links(body, arguments, &error)) ||
        (older_model && !add_current_model(body, &error)))
        return ls_command_fail(error);
    g_autoptr(json_t) receipt = ls_client_call("POST", "/v1/redo", json_incref(body), &error);
    g_autoptr(json_t) progress = receipt && !no_wait ? follow(receipt, &error) : NULL;
    if (progress && json_object_get(receipt, "without_source"))
        ls_redone_count_rereadings(receipt, &error);
    if (error)
        return ls_command_fail(error);
    json_object_update(receipt, progress);
    if (arguments->json)
        ls_print_json(receipt);
    else
        report(body, receipt, !no_wait);
    return LS_EXIT_OK;
}

int ls_verb_pause(int argc, char **argv)
{
    const char *action = argv[0];
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    const char *task = arguments->words[0];
    g_autoptr(GString) path = g_string_append(ls_path_new("/v1/tasks/", task, "/"), action);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) receipt =
        ls_client_open(arguments, &error) ? ls_client_call("POST", path->str, NULL, &error) : NULL;
    if (!receipt)
        return ls_command_fail(error);
    ls_print_answer(arguments->json, receipt, "bulk %s work is %sd", task, action);
    return LS_EXIT_OK;
}
