/* lifestream status */
#include "cli/automation/webhooks/state.h"
#include "cli/client.h"
#include "cli/print.h"
#include "cli/recovery.h"
#include "common/text.h"

#define MOST_FEEDS 5

/* An agent that is waiting for the database cannot answer either. */
static void print_services(json_t *services, bool database_answers)
{
    const char *silent = database_answers ? " (NOT RUNNING)" : " (NO ANSWER)";
    g_autoptr(GString) line = g_string_new(NULL);
    const char *name;
    const json_t *report;
    json_object_foreach (services, name, report)
        g_string_append_printf(line, "%s%s%s", line->len > 0 ? ", " : "", name,
                               json_is_null(report) ? silent : "");
    ls_print_field("Services", line->str);
}

static void print_stream(const json_t *stream)
{
    g_autofree char *size = g_format_size((guint64)ls_json_int(stream, "bytes"));
    ls_print("%-13s %ld messages, %s", "Stream", ls_json_int(stream, "messages"), size);
    const char *consumer;
    const json_t *lag;
    json_object_foreach (json_object_get(stream, "lag"), consumer, lag)
        if (json_integer_value(lag) > 0)
            ls_print("%-13s %s is %ld behind", "", consumer, (long)json_integer_value(lag));
}

static void print_backup(const json_t *backup)
{
    g_autofree char *age = ls_format_duration((double)ls_json_int(backup, "age_seconds"));
    if (json_is_object(backup))
        ls_print("%-13s %s ago, to %s", "Last backup", age,
                 ls_text_or(ls_json_text(backup, "file"), "a file"));
    else
        ls_print_field("Last backup", "never");
}

static void print_database(const json_t *database)
{
    const json_t *links = json_object_get(database, "links");
    ls_print("%-13s %ld events, %ld dead letters", "Ledger", ls_json_int(database, "events"),
             ls_json_int(database, "dead_letters"));
    if (!ls_json_flag(database, "in_step"))
        ls_print("%-13s not yet known to hold the whole log; agents wait until it is", "");
    if (ls_json_int(database, "events_too_new") > 0)
        ls_print("%-13s %ld events are stored but not applied: their version needs a newer lifestream", "",
                 ls_json_int(database, "events_too_new"));
    ls_print("%-13s %ld: %ld enriched, %ld fetched, %ld new, %ld error; %ld more in the trash", "Links",
             ls_json_int(links, "total"), ls_json_int(links, "enriched"), ls_json_int(links, "fetched"),
             ls_json_int(links, "new"), ls_json_int(links, "error"), ls_json_int(links, "trashed"));

    if (ls_json_int(database, "enrich_failures") > 0)
        ls_print("%-13s %ld could not be enriched; try `lifestream redo enrich --failed`", "",
                 ls_json_int(database, "enrich_failures"));

    size_t i;
    const json_t *work;
    json_array_foreach (json_object_get(database, "work"), i, work)
        ls_print("%-13s %s, %s lane: %ld due, %ld to be tried again", i == 0 ? "Waiting" : "",
                 ls_json_text(work, "task"), ls_json_text(work, "lane"), ls_json_int(work, "due"),
                 ls_json_int(work, "retrying"));
    g_autofree char *paused = ls_format_list(json_object_get(database, "paused"), ", ");
    ls_print_field("Paused", paused);
    print_backup(json_object_get(database, "last_backup"));
    ls_print_forgetting(json_object_get(database, "forgetting"));
}

static void print_search(const json_t *search)
{
    if (!ls_json_flag(search, "running")) {
        ls_print_field("Search", "NOT AVAILABLE (no searcher answers); lists and tags still work");
        return;
    }
    gint64 events = ls_json_int(search, "events");
    gint64 indexed = MAX(events - ls_json_int(search, "behind"), 0);
    const char *model = ls_json_text(search, "model");
    g_autofree char *progress = indexed < events ? g_strdup_printf("%ld of %ld events indexed (%ld%%)",
                                                                   indexed, events, 100 * indexed / events)
                                                 : g_strdup("up to date");
    ls_print("%-13s %s; by words %s%s", "Search", progress,
             model ? "and by meaning, with " : "only, since it has no model", ls_text_or(model, ""));
    if (ls_json_text(search, "renewing"))
        ls_print("%-13s making a new index: %s", "", ls_json_text(search, "renewing"));
    g_autofree char *unembedded = ls_format_links(ls_json_int(search, "unembedded"));
    if (model && ls_json_int(search, "unembedded") > 0)
        ls_print("%-13s %s not yet searchable by meaning", "", unembedded);
    ls_print_field("Search waits", ls_json_text(search, "waiting"));
}

static void print_model(const json_t *model)
{
    g_autoptr(GString) line = g_string_new(ls_text_or(
        ls_json_text(model, "name"), "none for tags and summaries; the built-in enricher is used"));
    if (ls_json_int(model, "backlog") > 0)
        g_string_append_printf(line, ", with a backlog of %ld", ls_json_int(model, "backlog"));
    if (ls_json_int(model, "seconds_left") > 0) {
        g_autofree char *left = ls_format_duration((double)ls_json_int(model, "seconds_left"));
        g_string_append_printf(line, " (about %s left)", left);
    }
    ls_print_field("Model", line->str);
    ls_print_field("Model waits", ls_json_text(model, "waiting"));
}

static void print_sources(const json_t *connector)
{
    const char *name;
    const json_t *source;
    json_object_foreach (json_object_get(connector, "sources"), name, source) {
        g_autofree char *when = ls_format_time(ls_json_text(source, "last_success"), "%F %T");
        const char *waiting = ls_json_text(source, "waiting");
        ls_print("%-13s %s, last read %s%s%s", "Source", name, ls_text_or(when, "never"),
                 waiting ? "; waiting: " : "", ls_text_or(waiting, ""));
        ls_print_field("", ls_json_text(source, "note"));
    }
}

static void print_failing_feeds(const json_t *feeds)
{
    for (size_t i = 0; i < MIN(json_array_size(feeds), MOST_FEEDS); i++) {
        const json_t *feed = json_array_get(feeds, i);
        g_autofree char *since = ls_format_time(ls_json_text(feed, "failing_since"), "%F %R");
        ls_print("%-13s %s, FAILING since %s: %s", "Feed", ls_json_text(feed, "title"), since,
                 ls_json_text(feed, "problem"));
    }
    if (json_array_size(feeds) > MOST_FEEDS)
        ls_print("%-13s and %zu more; see `lifestream feeds --failing`", "",
                 json_array_size(feeds) - MOST_FEEDS);
}

static void print_part(const json_t *part, const char *label, void (*print)(const json_t *part))
{
    if (ls_json_text(part, "error"))
        ls_print("%-13s NOT AVAILABLE (%s)", label, ls_json_text(part, "error"));
    else
        print(part);
}

int ls_verb_status(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) status =
        ls_client_open(arguments, &error) ? ls_client_call("GET", "/v1/status", NULL, &error) : NULL;
    if (!status)
        return ls_command_fail(error);

    json_t *services = json_object_get(status, "services");
    const json_t *stream = json_object_get(status, "stream");
    const json_t *database = json_object_get(status, "database");
    if (arguments->json) {
        ls_print_json(status);
    } else {
        print_services(services, !ls_json_text(database, "error"));
        print_part(stream, "Stream", print_stream);
        print_part(database, "Ledger", print_database);
        print_search(json_object_get(status, "search"));
        print_model(json_object_get(status, "model"));
        ls_print_field(
            "Pictures wait",
            ls_json_text(json_object_get(json_object_get(services, "fetcher"), "pictures"), "waiting"));
        print_sources(json_object_get(services, "connector"));
        print_failing_feeds(json_object_get(status, "failing_feeds"));
        ls_print_webhooks_status(json_object_get(status, "webhooks"));
    }
    /* An agent may be left out on purpose. Without these three, no write is finished. */
    bool works = !ls_json_text(stream, "error") && !ls_json_text(database, "error") &&
                 json_is_object(json_object_get(services, "materializer"));
    return works ? LS_EXIT_OK : LS_EXIT_FAILED;
}
