/* lifestream todo */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/words.h"
#include "common/clock.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/todo/events.h"

#include <string.h>

#define CHOICES_SHOWN 10

typedef struct {
    const char *word;
    const LsEventType *type;
    const char *from; /* the state that it changes */
    const char *done;
} Change;

static const Change changes[] = {
    { "done", &ls_item_completed, "open", "Completed" },
    { "reopen", &ls_item_reopened, "completed", "Reopened" },
};

/* How well a text names a todo, the best last. */
typedef enum {
    NOT_AT_ALL,
    BY_WORDS,
    BY_TITLE,
    BY_ID,
} Match;

static struct {
    const char *text;
    Match best;
    json_t *found;
} search;

/* Takes @payload. */
static bool emit(const LsEventType *type, const char *subject_id, json_t *payload, const char *done,
                 bool json, GError **error)
{
    g_autoptr(json_t) event =
        json_pack("{s:s, s:s, s:o}", "event_type", type->name, "subject_id", subject_id, "payload", payload);
    g_autoptr(json_t) answer = ls_client_call("POST", "/v1/events", json_incref(event), error);
    if (answer)
        ls_print_answer(json, answer, "%s: %s  (%s)", done, ls_json_text(payload, "title"), subject_id);
    return answer != NULL;
}

static bool add(const char *title, const char *project, char **labels, const char *due, bool json,
                GError **error)
{
    gint64 time = 0;
    if (due && !ls_time_parse(due, &time, NULL))
        return ls_fail(error, LS_ERROR_INVALID, "--due: not a date or a time, such as 2026-03-01");
    /* Random from its first digit, so that a few of them name it. */
    g_autofree char *uuid = g_uuid_string_random();
    g_autofree char *subject_id = g_strconcat("todo:", uuid, NULL);
    json_t *list = ls_json_from_strv(labels);
    return emit(&ls_item_created, subject_id,
                json_pack("{s:s, s:s*, s:o, s:s*}", "title", title, "project", project, "labels", list,
                          "due_at", due),
                "Added", json, error);
}

static Match match(const json_t *todo, const char *text)
{
    if (g_str_equal(ls_json_text(todo, "subject_id"), text))
        return BY_ID;
    g_autofree char *title = g_utf8_casefold(ls_json_text(todo, "title"), -1);
    g_autofree char *sought = g_utf8_casefold(text, -1);
    g_auto(GStrv) words = g_str_tokenize_and_fold(text, NULL, NULL);
    if (g_str_equal(title, sought))
        return BY_TITLE;
    return *words && g_str_match_string(text, title, TRUE) ? BY_WORDS : NOT_AT_ALL;
}

static void consider(const json_t *todo)
{
    Match how = match(todo, search.text);
    if (how > search.best) {
        search.best = how;
        json_array_clear(search.found);
    }
    if (how == search.best && how != NOT_AT_ALL)
        json_array_append_new(search.found, json_deep_copy(todo));
}

static void list_choices(const json_t *todos)
{
    for (size_t i = 0; i < MIN(json_array_size(todos), CHOICES_SHOWN); i++) {
        const json_t *todo = json_array_get(todos, i);
        g_autofree char *line =
            g_strdup_printf("%s  (%s)", ls_json_text(todo, "title"), ls_json_text(todo, "subject_id"));
        g_autofree char *printable = ls_text_printable(line);
        fprintf(stderr, "  %s\n", printable);
    }
}

/* Those in the state that @change applies to come first, unless another is named more exactly: saying
 * `done milk` twice must not complete "Milk the goat". */
static json_t *find(const Change *change, const char *text, GError **error)
{
    g_autoptr(json_t) found = json_array();
    search.text = text;
    search.found = found;
    if (ls_client_each("/v1/todos", 0, consider, error) < 0)
        return NULL;
    g_autoptr(json_t) fitting = json_array();
    size_t i;
    json_t *todo;
    json_array_foreach (found, i, todo)
        if (g_str_equal(ls_json_text(todo, "state"), change->from))
            json_array_append(fitting, todo);
    if (json_array_size(fitting) > 1) {
        list_choices(fitting);
        ls_fail(error, LS_ERROR_INVALID, "%zu todos match; give more of the title, or the id",
                json_array_size(fitting));
        return NULL;
    }
    if (json_array_size(found) == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "no todo matches \"%s\"", text);
    return json_incref(json_array_get(json_array_size(fitting) > 0 ? fitting : found, 0));
}

static bool apply(const Change *change, const char *text, bool json, GError **error)
{
    /* Only with its kind: `done face` means a word of the title. */
    g_autofree char *sought =
        strchr(text, ':') ? ls_id_expand_among((const char *const[]){ NULL }, text, error) : g_strdup(text);
    g_autoptr(json_t) todo = sought ? find(change, sought, error) : NULL;
    if (!todo)
        return false;
    const char *subject_id = ls_json_text(todo, "subject_id");
    const char *title = ls_json_text(todo, "title");
    if (!g_str_equal(ls_json_text(todo, "state"), change->from)) {
        ls_print_answer(json, todo, "Already %s: %s  (%s)", ls_json_text(todo, "state"), title, subject_id);
        return true;
    }
    if (g_str_equal(ls_json_text(todo, "source"), "todoist"))
        return ls_fail(error, LS_ERROR_INVALID, "\"%s\" follows Todoist, so change it there", title);
    return emit(change->type, subject_id, json_pack("{s:s}", "title", title), change->done, json, error);
}

int ls_verb_todo(int argc, char **argv)
{
    g_autofree char *due = NULL;
    g_autofree char *project = NULL;
    g_auto(GStrv) labels = NULL;
    const GOptionEntry options[] = {
        { "due", 0, 0, G_OPTION_ARG_STRING, &due, "When a new todo is due, such as 2026-03-01", "DATE" },
        { "project", 0, 0, G_OPTION_ARG_STRING, &project, "Its project", "NAME" },
        { "label", 0, 0, G_OPTION_ARG_STRING_ARRAY, &labels, "A label for it; may be repeated", "NAME" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    const Change *change = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        if (g_str_equal(changes[i].word, arguments->words[0]))
            change = &changes[i];
    g_autofree char *text = ls_further_words(arguments);
    if ((!change && !g_str_equal(arguments->words[0], "add")) || !*text)
        return ls_command_misuse("todo takes add, done or reopen, and a text");
    if (change && (due || project || labels))
        return ls_command_misuse("--due, --project and --label go with add");

    g_autoptr(GError) error = NULL;
    bool done = ls_client_open(arguments, &error) &&
                (change ? apply(change, text, arguments->json, &error)
                        : add(text, project, labels, due, arguments->json, &error));
    return done ? LS_EXIT_OK : ls_command_fail(error);
}
