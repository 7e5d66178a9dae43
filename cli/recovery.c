/* lifestream rebuild and forget */
#include "cli/recovery.h"

#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/subject.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/feed/id.h"

#include <stdio.h>
#include <string.h>

#define FEED_ITEMS_SHOWN 5
#define SPAN_SUBJECTS_SHOWN 20

static bool note_progress(const char *line, size_t length, void *data)
{
    json_t **latest = data;
    json_decref(*latest);
    *latest = json_loadb(line, length, 0, NULL);
    g_autofree char *text = g_strdup_printf("%ld of about %ld events", ls_json_int(*latest, "events"),
                                            ls_json_int(*latest, "of_about"));
    ls_print_progress(text);
    return true;
}

static void print_rebuild(const json_t *result, bool check)
{
    size_t i;
    const json_t *example;
    json_array_foreach (json_object_get(result, "examples"), i, example)
        ls_print("%s: %s", ls_json_text(example, "table"), ls_json_text(example, "key"));
    if (ls_json_int(result, "different") == 0)
        ls_print("The state agrees with the ledger's %ld events.", ls_json_int(result, "events"));
    else
        ls_print("%ld differences from the ledger's %ld events%s.", ls_json_int(result, "different"),
                 ls_json_int(result, "events"),
                 check ? "; `lifestream rebuild` repairs them" : " were repaired");
}

int ls_verb_rebuild(int argc, char **argv)
{
    gboolean check = FALSE;
    const GOptionEntry options[] = {
        { "check", 0, 0, G_OPTION_ARG_NONE, &check, "Only compare; exit with 1 if anything differs", NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) result = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    curl_easy_setopt(ls_client_prepare("POST", check ? "/v1/rebuild?check=true" : "/v1/rebuild"),
                     CURLOPT_POSTFIELDS, "");
    if (ls_client_read_lines(note_progress, &result, &error) && !ls_json_flag(result, "done"))
        ls_fail(&error, LS_ERROR_FAILED, "%s",
                ls_text_or(ls_json_text(result, "error"), "the rebuild broke off"));
    ls_print_progress(NULL);
    if (error)
        return ls_command_fail(error);

    if (arguments->json)
        ls_print_json(result);
    else
        print_rebuild(result, check);
    return check && ls_json_int(result, "different") > 0 ? LS_EXIT_FAILED : LS_EXIT_OK;
}

static void print_subject(const json_t *subject)
{
    ls_print("%6ld  %s%s  %s", ls_json_int(subject, "events"),
             ls_json_flag(subject, "whole") ? "" : "part of ", ls_json_text(subject, "subject_id"),
             ls_text_or(ls_json_text(subject, "display_name"), ""));
}

static void print_plan(const json_t *plan)
{
    long events = ls_json_int(plan, "events"), letters = ls_json_int(plan, "dead_letters");
    ls_print("This erases %s%ld event%s and %ld dead letter%s, for good:",
             ls_json_flag(plan, "more") ? "more than " : "", events, events == 1 ? "" : "s", letters,
             letters == 1 ? "" : "s");
    size_t i, items = 0;
    const json_t *subject;
    json_array_foreach (json_object_get(plan, "subjects"), i, subject)
        if (!g_str_equal(ls_json_text(subject, "subject"), LS_FEED_ITEM) || ++items <= FEED_ITEMS_SHOWN)
            print_subject(subject);
    if (items > FEED_ITEMS_SHOWN)
        ls_print("        and those of %zu more items", items - FEED_ITEMS_SHOWN);
}

static void print_span_plan(const json_t *plan)
{
    static const char format[] = "%a %Y-%m-%d %H:%M:%S %Z";
    g_autofree char *since = ls_format_time(ls_json_text(plan, "since"), format);
    g_autofree char *until = ls_format_time(ls_json_text(plan, "until"), format);
    ls_print("From %s until just before %s,", since, until);
    ls_print("this erases %s%ld event%s, for good:", ls_json_flag(plan, "more") ? "more than " : "",
             ls_json_int(plan, "events"), ls_json_int(plan, "events") == 1 ? "" : "s");
    const json_t *subjects = json_object_get(plan, "subjects");
    gint64 shown = MIN((gint64)json_array_size(subjects), SPAN_SUBJECTS_SHOWN);
    for (gint64 i = 0; i < shown; i++)
        print_subject(json_array_get(subjects, (size_t)i));
    if (ls_json_int(plan, "subject_count") > shown)
        ls_print("        and those of %ld more", ls_json_int(plan, "subject_count") - shown);
}

static bool confirm(GError **error)
{
    return ls_input_agrees("Erase them?") || ls_fail(error, LS_ERROR_FAILED, "nothing was erased%s",
                                                     feof(stdin) ? "; --yes does it without asking" : "");
}

static void print_outcome(const json_t *answer)
{
    bool erased = !json_object_get(answer, "accepted");
    ls_print("%s", erased ? "Erased from the ledger and the stream." : "They are being erased.");
    if (!erased || ls_json_flag(answer, "scrubbing"))
        ls_print(
            "PostgreSQL's files hold them until they are scrubbed; `lifestream status` says so until then.");
    if (ls_json_text(answer, "obstacle"))
        ls_print("Scrubbing is held up: %s", ls_json_text(answer, "obstacle"));
    if (ls_json_text(answer, "files_obstacle"))
        ls_print("Some stored files will be erased later: %s", ls_json_text(answer, "files_obstacle"));
    ls_print(
        "Earlier backups and exports still hold them, as do replicas and clusters set aside by an upgrade.");
}

void ls_print_forgetting(const json_t *status)
{
    if (ls_json_flag(status, "erasing"))
        ls_print_field("Forgetting", "still erasing from the ledger and the stream");
    else if (ls_json_flag(status, "scrubbing"))
        ls_print_field("Forgetting", "erased, but not yet scrubbed from PostgreSQL's files");
    if (ls_json_text(status, "obstacle"))
        ls_print("%-13s scrubbing is held up: %s", "", ls_json_text(status, "obstacle"));
    if (ls_json_int(status, "files") > 0) {
        g_autofree char *left =
            g_strdup_printf("stored files still to erase: %ld (%s)", ls_json_int(status, "files"),
                            ls_text_or(ls_json_text(status, "files_obstacle"), "under way"));
        ls_print_field("Forgetting", left);
    }
}

/* Takes @asked. */
static int erase(const LsArguments *arguments, bool yes, const char *path, json_t *asked)
{
    g_autoptr(json_t) body = asked;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) done =
        yes || confirm(&error) ? ls_client_call("POST", path, json_incref(body), &error) : NULL;
    if (!done)
        return ls_command_fail(error);
    if (!arguments->json)
        print_outcome(done);
    return LS_EXIT_OK;
}

static int empty_trash(const LsArguments *arguments, bool yes)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) trash =
        ls_client_open(arguments, &error) ? ls_client_call("GET", "/v1/trash", NULL, &error) : NULL;
    if (!trash)
        return ls_command_fail(error);
    json_int_t count = ls_json_int(trash, "links");
    if (count == 0) {
        ls_print_answer(arguments->json, trash, "The trash is empty.");
        return LS_EXIT_OK;
    }
    g_autofree char *links = ls_format_links(count);
    ls_print_answer(arguments->json, trash,
                    "This erases the %s in the trash, with their highlights, files and history, for good.",
                    links);
    return erase(arguments, yes, "/v1/trash/empty", json_pack("{s:I}", "expect", count));
}

static int forget_span(const LsArguments *arguments, bool yes, const char *since, const char *until)
{
    /* The name of a kind may have dots, and is no host. */
    const char *word = arguments->words[0];
    g_autoptr(GError) error = NULL;
    if (!ls_client_open(arguments, &error))
        return ls_command_fail(error);
    g_autofree char *of = strchr(word, '/') || ls_is_short_id(word) ? ls_subject_argument(word, &error)
                                                                    : g_utf8_make_valid(word, -1);
    g_autoptr(GString) path = g_string_new("/v1/forget");
    ls_path_add(path, "of", of);
    g_autoptr(json_t) plan =
        of && ls_path_add_time(path, "since", since, &error) && ls_path_add_time(path, "until", until, &error)
            ? ls_client_call("GET", path->str, NULL, &error)
            : NULL;
    if (!plan)
        return ls_command_fail(error);
    if (arguments->json)
        ls_print_json(plan);
    else
        print_span_plan(plan);
    /* "now" has moved on by the time of the answer. */
    return erase(arguments, yes, "/v1/forget",
                 json_pack("{s:s, s:s?, s:s?}", "of", of, "since", ls_json_text(plan, "since"), "until",
                           ls_json_text(plan, "until")));
}

int ls_verb_forget(int argc, char **argv)
{
    gboolean yes = FALSE;
    gboolean trash = FALSE;
    g_autofree char *since = NULL;
    g_autofree char *until = NULL;
    const GOptionEntry options[] = {
        { "since", 0, 0, G_OPTION_ARG_STRING, &since, "Only what occurred from this time on", "WHEN" },
        { "until", 0, 0, G_OPTION_ARG_STRING, &until, "And before this time; a date means its first instant",
          "WHEN" },
        { "trash", 0, 0, G_OPTION_ARG_NONE, &trash, "Every link in the trash", NULL },
        { "yes", 'y', 0, G_OPTION_ARG_NONE, &yes, "Do not ask", NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if ((arguments->count > 0) == trash)
        return ls_command_misuse("name a subject, or give --trash");
    if ((since || until) && (trash || !since || !until))
        return ls_command_misuse("a span takes a subject or a source, --since and --until");
    if (since)
        return forget_span(arguments, yes, since, until);
    if (trash)
        return empty_trash(arguments, yes);
    g_autoptr(GError) error = NULL;
    g_autofree char *subject_id =
        ls_client_open(arguments, &error) ? ls_subject_argument(arguments->words[0], &error) : NULL;
    g_autoptr(GString) path = g_string_new("/v1/forget");
    ls_path_add(path, "subject_id", subject_id);
    g_autoptr(json_t) plan = subject_id ? ls_client_call("GET", path->str, NULL, &error) : NULL;
    if (!plan)
        return ls_command_fail(error);
    if (arguments->json)
        ls_print_json(plan);
    else
        print_plan(plan);
    return erase(arguments, yes, "/v1/forget", json_pack("{s:s}", "subject_id", subject_id));
}
