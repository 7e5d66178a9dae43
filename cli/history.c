/* lifestream timeline and tail */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/subject.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SCREENFUL 40
#define RECONNECT_PAUSE (500 * G_TIME_SPAN_MILLISECOND)

static void print_event(const json_t *event)
{
    g_autofree char *time = ls_format_time(ls_json_text(event, "occurred_at"), "%F %T");
    const char *title = ls_text_or(ls_json_text(event, "title"), "");
    const char *words =
        ls_text_or(ls_json_text(event, "failure"), ls_text_or(ls_json_text(event, "summary"), ""));
    title = strstr(words, title) ? "" : title;
    ls_print(
        "%s  %-20s  %-14s  %s  %s%s%s", time, ls_text_or(ls_json_text(event, "event_type"), "(unreadable)"),
        ls_text_or(ls_json_text(event, "source"), ""), ls_short_id(ls_json_text(event, "subject_id")).text,
        title, *title && *words ? " · " : "", words);
}

static struct {
    char *subject;
    char **types;
    char *source;
    char *correlation;
} filter;

static const GOptionEntry filter_options[] = {
    { "subject", 0, 0, G_OPTION_ARG_STRING, &filter.subject, "Only this subject id, link or kind of subject",
      "SUBJECT" },
    { "type", 0, 0, G_OPTION_ARG_STRING_ARRAY, &filter.types,
      "Only these types, such as item.completed,link.*", "TYPE" },
    { "source", 0, 0, G_OPTION_ARG_STRING, &filter.source, "Only this source", "NAME" },
    { "correlation", 0, 0, G_OPTION_ARG_STRING, &filter.correlation, "Only this correlation id", "ID" },
    G_OPTION_ENTRY_NULL,
};

/* Opens the client, which completes the ids. */
static GString *filtered_path(const char *route, const LsArguments *arguments, GError **error)
{
    if (!ls_client_open(arguments, error))
        return NULL;
    const char *subject = arguments->count > 0 ? arguments->words[0] : filter.subject;
    /* Ids and URLs have a colon, and kinds such as "home.temperature" have none. */
    bool is_kind = subject && !strpbrk(subject, ":/");
    g_autofree char *subject_id = NULL;
    g_autofree char *correlation = NULL;
    if ((subject && !is_kind && !(subject_id = ls_subject_argument(subject, error))) ||
        (filter.correlation &&
         !(correlation = ls_id_expand(LS_IDS_OF_CORRELATIONS, filter.correlation, error))))
        return NULL;
    GString *path = g_string_new(route);
    ls_path_add(path, is_kind ? "subject" : "subject_id", is_kind ? subject : subject_id);
    for (char **type = filter.types; type && *type; type++)
        ls_path_add(path, "event_type", *type);
    ls_path_add(path, "source", filter.source);
    ls_path_add(path, "correlation_id", correlation);
    ls_path_add(path, "brief", arguments->json ? NULL : "true");
    return path;
}

int ls_verb_timeline(int argc, char **argv)
{
    int limit = isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    g_autofree char *since = NULL;
    g_autofree char *until = NULL;
    const GOptionEntry options[] = {
        { "since", 0, 0, G_OPTION_ARG_STRING, &since, "From this time, such as \"3 days ago\"", "WHEN" },
        { "until", 0, 0, G_OPTION_ARG_STRING, &until, "Before this time", "WHEN" },
        { "limit", 'n', 0, G_OPTION_ARG_INT, &limit,
          "At most this many; 0 for all (40 on a terminal, else all)", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse_with(argc, argv, filter_options, options);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) path = filtered_path("/v1/events", arguments, &error);
    if (!path || !ls_path_add_time(path, "since", since, &error) ||
        !ls_path_add_time(path, "until", until, &error) ||
        ls_client_each(path->str, limit, arguments->json ? ls_print_json : print_event, &error) < 0)
        return ls_command_fail(error);
    return LS_EXIT_OK;
}

typedef struct {
    bool json;
    int left; /* negative for no end */
    char *last_id;
    char *next_id;
} Tail;

static bool read_tail_line(const char *line, size_t length, void *data)
{
    Tail *tail = data;
    if (g_str_has_prefix(line, "id: ")) {
        g_free(tail->next_id);
        tail->next_id = g_strdup(line + strlen("id: "));
    } else if (g_str_has_prefix(line, "event: lost")) {
        fputs("lifestream: the log has changed under us; events may have been missed\n", stderr);
    } else if (g_str_has_prefix(line, "data: {\"")) {
        g_autoptr(json_t) event = json_loads(line + strlen("data: "), 0, NULL);
        (tail->json ? ls_print_json : print_event)(event);
        tail->left -= tail->left > 0;
    }
    /* An id counts only once its event has come whole. */
    if (tail->next_id && !g_str_has_prefix(line, "id: ")) {
        g_free(tail->last_id);
        tail->last_id = g_steal_pointer(&tail->next_id);
    }
    return fflush(stdout) == 0 && tail->left != 0;
}

int ls_verb_tail(int argc, char **argv)
{
    gboolean all = FALSE;
    g_autofree char *after = NULL;
    Tail tail = { .left = -1 };
    const GOptionEntry options[] = {
        { "all", 0, 0, G_OPTION_ARG_NONE, &all, "Begin at the start of the log", NULL },
        { "after", 0, 0, G_OPTION_ARG_STRING, &after, "Begin after this event", "ID" },
        { "count", 'n', 0, G_OPTION_ARG_INT, &tail.left, "End after this many", "N" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse_with(argc, argv, filter_options, options);
    tail.json = arguments->json;
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) route = filtered_path("/v1/tail", arguments, &error);
    if (route)
        tail.last_id = after ? ls_id_expand(LS_IDS_OF_EVENTS, after, &error) : g_strdup(all ? "@0" : NULL);
    if (!route || error)
        return ls_command_fail(error);

    /* Once it has been connected, it rides out restarts. */
    for (bool first = true; tail.left != 0 && !ferror(stdout); first = false) {
        g_autoptr(GString) path = g_string_new(route->str);
        g_autofree char *id_before = g_strdup(tail.last_id);
        ls_path_add(path, "last_event_id", tail.last_id);
        ls_client_prepare("GET", path->str);
        if (ls_client_read_lines(read_tail_line, &tail, &error))
            continue;
        if (error->code != LS_ERROR_TRANSIENT || (first && g_strcmp0(id_before, tail.last_id) == 0))
            break;
        g_clear_error(&error);
        g_clear_pointer(&tail.next_id, g_free);
        g_usleep(RECONNECT_PAUSE);
    }
    g_free(tail.last_id);
    g_free(tail.next_id);
    return error ? ls_command_fail(error) : LS_EXIT_OK;
}
