#include "cli/saving.h"

#include "cli/client.h"
#include "cli/print.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>

#define LONGEST_PAUSE (250 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    bool quiet;
    gint64 started;
    bool fetch_shown;
} Progress;

static void show_stage(const Progress *progress, const char *stage, const char *detail)
{
    if (progress->quiet)
        return;
    g_autofree char *elapsed =
        ls_format_duration((double)(g_get_monotonic_time() - progress->started) / G_USEC_PER_SEC);
    ls_print("%-9s %7s  %s", stage, elapsed, detail);
    fflush(stdout);
}

static const json_t *find_pending(const json_t *entry, const char *task)
{
    return ls_json_find(json_object_get(entry, "pending"), "task", task);
}

/* Shows what is new, and says whether there is nothing left to wait for. Retries and a model's backlog
 * can take days, and are not waited for. */
static bool advance(Progress *progress, const json_t *entry)
{
    const json_t *fetch = find_pending(entry, "fetch");
    fetch = fetch ? fetch : find_pending(entry, "extract");
    if (fetch)
        return ls_json_text(fetch, "reason") != NULL;
    const char *status = ls_json_text(entry, "status");
    if (!progress->fetch_shown && (g_str_equal(status, "fetched") || g_str_equal(status, "enriched"))) {
        g_autofree char *words = g_strdup_printf("%d words", (int)ls_json_int(entry, "word_count"));
        show_stage(progress, g_strcmp0(ls_json_text(entry, "kind"), "link") == 0 ? "fetched" : "read", words);
        progress->fetch_shown = true;
    }
    if (find_pending(entry, "enrich"))
        return false;
    if (g_str_equal(status, "enriched")) {
        g_autofree char *by =
            g_strconcat(ls_text_or(ls_json_text(entry, "model_version"), ""),
                        find_pending(entry, "model") ? ", until the model gets to it" : "", NULL);
        show_stage(progress, "enriched", by);
    }
    return true;
}

static json_t *wait_for_pipeline(const char *subject_id, Progress *progress, int seconds, GError **error)
{
    g_autofree char *path = g_strconcat("/v1/links/", subject_id, NULL);
    for (GTimeSpan waited = 0; waited < seconds * G_TIME_SPAN_SECOND;
         waited = g_get_monotonic_time() - progress->started) {
        /* After a 202, or while a server restarts, the link is safe but cannot be read yet. */
        g_autoptr(json_t) entry = ls_client_call("GET", path, NULL, NULL);
        if (entry && advance(progress, entry))
            return g_steal_pointer(&entry);
        g_usleep((gulong)CLAMP(waited / 10, 5 * G_TIME_SPAN_MILLISECOND, LONGEST_PAUSE));
    }
    ls_fail(error, LS_ERROR_TRANSIENT,
            "saved, but not finished after %d s; `lifestream status` shows what is waiting", seconds);
    return NULL;
}

static int show_result(const json_t *entry, bool json)
{
    const char *status = ls_json_text(entry, "status");
    bool fetched = g_str_equal(status, "fetched") || g_str_equal(status, "enriched");
    if (json) {
        ls_print_json(entry);
    } else if (fetched) {
        g_autofree char *tags = ls_format_list(json_object_get(entry, "tags"), ", ");
        putchar('\n');
        ls_print_field("Title", ls_json_text(entry, "title"));
        ls_print_field("Tags", tags);
        ls_print_field("Summary", ls_json_text(entry, "summary_short"));
    }
    if (g_str_equal(status, "enriched"))
        return LS_EXIT_OK;
    g_autoptr(GError) error = g_error_new(
        LS_ERROR, LS_ERROR_FAILED, "saved, but not %s%s: %s", fetched ? "enriched" : "fetched",
        find_pending(entry, "fetch") ? " yet (it will be tried again)" : "",
        ls_text_or(ls_json_text(entry, fetched ? "enrich_error" : "fetch_error"), "no reason was recorded"));
    return ls_command_fail(error);
}

const LsArguments *ls_saving_parse(int argc, char **argv, const GOptionEntry *own, LsSaving *saving)
{
    *saving = (LsSaving){ .timeout = 300 };
    const GOptionEntry shared[] = {
        { "wait", 'w', 0, G_OPTION_ARG_NONE, &saving->wait,
          "Show each stage, then the title, tags and summary", NULL },
        { "timeout", 0, 0, G_OPTION_ARG_INT, &saving->timeout, "Wait no longer than this (300)", "SECONDS" },
        { "title", 0, 0, G_OPTION_ARG_STRING, &saving->title, "Your own title", "TEXT" },
        { "tag", 't', 0, G_OPTION_ARG_STRING_ARRAY, &saving->tags, "A tag; may be repeated", "NAME" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse_with(argc, argv, shared, own);
    saving->json = arguments->json;
    return arguments;
}

void ls_saving_clear(LsSaving *saving)
{
    g_free(saving->title);
    g_strfreev(saving->tags);
}

int ls_saving_report(const LsSaving *saving, const json_t *receipt, const char *name, gint64 started)
{
    const char *subject_id = ls_text_or(ls_json_text(receipt, "subject_id"), "");
    g_autofree char *what = g_strjoin("  ", subject_id, name, NULL);
    Progress progress = { .quiet = saving->json, .started = started };
    if (saving->wait)
        show_stage(&progress, "saved", what);
    else
        ls_print_answer(saving->json, receipt, "saved %s", what);
    if (!saving->json)
        ls_print_field("Warning", ls_json_text(receipt, "warning"));
    if (!saving->wait)
        return LS_EXIT_OK;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) entry = wait_for_pipeline(subject_id, &progress, saving->timeout, &error);
    return entry ? show_result(entry, saving->json) : ls_command_fail(error);
}
