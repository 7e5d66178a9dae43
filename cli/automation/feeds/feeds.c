/* lifestream feeds */
#include "cli/action.h"
#include "cli/automation/feeds/named.h"
#include "cli/client.h"
#include "cli/import-files.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/undo.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/tags/slug.h"

#include <stdio.h>
#include <unistd.h>

/* A feed without a title goes by its host, which must not outrank the others of that host. */
const LsNaming ls_feed_naming = { "feed", { { "url" }, { "title", "site_url", "host" } }, .shown = "title" };

static struct {
    char *title;
    char *url;
    char **tags;
    char **untags;
    int save; /* negative unless it is given */
    gboolean no_wait;
    gboolean failing;
} options = { .save = -1 };

static void print_feed(const json_t *feed)
{
    g_autofree char *tags = ls_format_list(json_object_get(feed, "tags"), " #");
    bool is_new = g_strcmp0(ls_json_text(feed, "status"), "new") == 0;
    ls_print("%s", ls_json_text(feed, "title"));
    ls_print("  %s  %s  %d waiting%s%s%s%s", ls_short_id(ls_json_text(feed, "subject_id")).text,
             ls_json_text(feed, "host"), (int)ls_json_int(feed, "waiting"), is_new ? ", not read yet" : "",
             ls_json_flag(feed, "save") ? ", saves all" : "", *tags ? "  #" : "", tags);
    g_autofree char *since = ls_format_time(ls_json_text(feed, "failing_since"), "%F %R");
    if (ls_json_text(feed, "problem"))
        ls_print("  failing since %s: %s", since, ls_json_text(feed, "problem"));
}

static bool list_feeds(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) page = ls_client_call("GET", "/v1/feeds", NULL, error);
    size_t i;
    const json_t *feed;
    json_array_foreach (json_object_get(page, "items"), i, feed)
        if (!options.failing || ls_json_text(feed, "problem"))
            (arguments->json ? ls_print_json : print_feed)(feed);
    if (page && i == 0 && !arguments->json)
        fputs("No feeds yet. Subscribe with: lifestream feeds add URL\n", stderr);
    return page != NULL;
}

static void print_time(const json_t *feed, const char *label, const char *key)
{
    g_autofree char *time = ls_format_time(ls_json_text(feed, key), "%F %R");
    ls_print_field(label, time);
}

static bool show_feed(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) feed = ls_named_find(&ls_feed_naming, arguments->words[1], error);
    if (feed && arguments->json)
        ls_print_json(feed);
    if (!feed || arguments->json)
        return feed != NULL;
    g_autofree char *tags = ls_format_list(json_object_get(feed, "tags"), ", ");
    g_autofree char *waiting = g_strdup_printf("%d", (int)ls_json_int(feed, "waiting"));
    ls_print("%s", ls_json_text(feed, "title"));
    putchar('\n');
    ls_print_field("Id", ls_json_text(feed, "subject_id"));
    ls_print_field("Address", ls_json_text(feed, "url"));
    ls_print_field("Site", ls_json_text(feed, "site_url"));
    ls_print_field("New items", ls_json_flag(feed, "save") ? "are saved" : "wait in the inbox");
    ls_print_field("Tags", tags);
    ls_print_field("Waiting", waiting);
    print_time(feed, "Subscribed", "subscribed_at");
    print_time(feed, "Last item", "last_item_at");
    print_time(feed, "Failing since", "failing_since");
    ls_print_field("Reason", ls_json_text(feed, "problem"));
    print_time(feed, "Next try", "retry_at");
    return true;
}

static bool is_taken_off(const char *tag)
{
    g_autofree char *slug = ls_tag_slug(tag);
    for (char **name = options.untags; name && *name; name++) {
        g_autofree char *other = ls_tag_slug(*name);
        if (g_str_equal(slug, other))
            return true;
    }
    return false;
}

/* The tags of @feed, which may be NULL, after --tag and --untag. */
static json_t *changed_tags(const json_t *feed)
{
    json_t *tags = ls_json_from_strings((const char *const *)options.tags,
                                        options.tags ? g_strv_length(options.tags) : 0);
    size_t i;
    json_t *tag;
    size_t kept = 0;
    json_array_foreach (json_object_get(feed, "tags"), i, tag)
        if (!is_taken_off(json_string_value(tag)))
            json_array_insert(tags, kept++, tag);
    return tags;
}

/* Only those that were given. */
static json_t *settings(const json_t *feed, const char *url)
{
    g_autofree char *valid = url ? g_utf8_make_valid(url, -1) : NULL;
    return json_pack("{s:s*, s:s*, s:o*, s:o*}", "url", valid, "title", options.title, "tags",
                     options.tags || options.untags ? changed_tags(feed) : NULL, "save",
                     options.save >= 0 ? json_boolean(options.save) : NULL);
}

static json_t *call_about(const char *method, const json_t *feed, const char *suffix, json_t *body,
                          GError **error)
{
    return ls_named_call(&ls_feed_naming, method, feed, suffix, body, error);
}

static bool subscribe(const char *url, bool json, GError **error)
{
    g_autoptr(json_t) receipt = ls_client_call("POST", "/v1/feeds", settings(NULL, url), error);
    if (!receipt)
        return false;
    const char *done = ls_json_flag(receipt, "existed") ? "Already subscribed" : "Subscribed";
    g_autoptr(json_t) feed = options.no_wait ? NULL : call_about("POST", receipt, "/refresh", NULL, error);
    json_object_update_missing(receipt, feed);
    LsShortId id = ls_short_id(ls_json_text(receipt, "subject_id"));
    if (!feed || ls_json_text(feed, "problem"))
        ls_print_answer(json, receipt, "%s: %s", done, id.text);
    else
        ls_print_answer(json, receipt, "%s to %s (%s); %d waiting in the inbox", done,
                        ls_json_text(feed, "title"), id.text, (int)ls_json_int(feed, "waiting"));
    if (ls_json_text(feed, "problem"))
        return ls_fail(error, LS_ERROR_FAILED,
                       "%s. It will be tried again, unless you run: lifestream feeds rm %s",
                       ls_json_text(feed, "problem"), id.text);
    return feed || options.no_wait;
}

static bool edit(const char *name, bool json, GError **error)
{
    g_autoptr(json_t) feed = ls_named_find(&ls_feed_naming, name, error);
    g_autoptr(json_t) receipt = call_about("PATCH", feed, "", settings(feed, options.url), error);
    if (receipt)
        ls_print_answer(json, receipt, "Changed %s", ls_json_text(feed, "title"));
    return receipt != NULL;
}

static bool unsubscribe(const char *name, bool json, GError **error)
{
    g_autoptr(json_t) feed = ls_named_find(&ls_feed_naming, name, error);
    g_autoptr(json_t) receipt = call_about("DELETE", feed, "", NULL, error);
    if (!receipt)
        return false;
    ls_print_answer(json, receipt, "Unsubscribed from %s; what you saved from it stays",
                    ls_json_text(feed, "title"));
    ls_undo_offer(json, receipt);
    return true;
}

static bool poll_now(const char *name, bool json, GError **error)
{
    g_autoptr(json_t) named = ls_named_find(&ls_feed_naming, name, error);
    g_autoptr(json_t) feed = call_about("POST", named, "/refresh", NULL, error);
    const char *problem = ls_json_text(feed, "problem");
    if (feed && (json || !problem))
        ls_print_answer(json, feed, "%s: %d new", ls_json_text(feed, "title"),
                        (int)ls_json_int(feed, "found"));
    return problem ? ls_fail(error, LS_ERROR_FAILED, "%s", problem) : feed != NULL;
}

static json_t *upload(const char *file, const char *name, GError **error)
{
    return ls_client_upload("/v1/feeds/import", file, error);
}

static void print_report(const char *name, const json_t *report)
{
    const json_t *skipped = json_object_get(report, "skipped");
    ls_print("%s: %d new, %d already there, %zu skipped", name, (int)ls_json_int(report, "new"),
             (int)ls_json_int(report, "existing"), json_array_size(skipped));
    size_t i;
    const json_t *skip;
    json_array_foreach (skipped, i, skip)
        ls_print("  line %d: %s  %s", (int)ls_json_int(skip, "line"), ls_json_text(skip, "reason"),
                 ls_text_or(ls_json_text(skip, "url"), ""));
    ls_undo_offer(false, report);
}

static bool add_feeds(const LsArguments *arguments, GError **error)
{
    if (options.title && arguments->count > 2)
        exit(ls_command_misuse("--title goes with one address"));
    return ls_action_each(arguments, subscribe);
}

static bool edit_feeds(const LsArguments *arguments, GError **error)
{
    if ((options.title || options.url) && arguments->count > 2)
        exit(ls_command_misuse("--title and --url go with one feed"));
    if (!options.title && !options.url && !options.tags && !options.untags && options.save < 0)
        exit(ls_command_misuse("say what to change"));
    return ls_action_each(arguments, edit);
}

static bool remove_feeds(const LsArguments *arguments, GError **error)
{
    return ls_action_each(arguments, unsubscribe);
}

static bool poll_feeds(const LsArguments *arguments, GError **error)
{
    return ls_action_each(arguments, poll_now);
}

static bool import_files(const LsArguments *arguments, GError **error)
{
    if (options.tags || options.save >= 0)
        exit(ls_command_misuse("--tag and --save go with add and edit; an import makes tags of its folders"));
    return ls_import_files(arguments, (LsFileImport){ upload, print_report });
}

static bool export_feeds(const LsArguments *arguments, GError **error)
{
    /* Titles come from strangers, and the file holds them as they are. */
    if (isatty(STDOUT_FILENO))
        exit(ls_command_misuse("redirect standard output to a file"));
    ls_client_prepare("GET", "/v1/feeds/export");
    return ls_client_download(stdout, error);
}

static const LsAction actions[] = {
    { "list", "", 0, 0, list_feeds, "List your feeds" },
    { "add", "URL...", 1, G_MAXINT, add_feeds, "Subscribe, by a feed's address or a page's" },
    { "show", "FEED", 1, 1, show_feed, "Show a feed, named by its id, title, address or host" },
    { "edit", "FEED...", 1, G_MAXINT, edit_feeds, "Change its settings" },
    { "poll", "FEED...", 1, G_MAXINT, poll_feeds, "Ask for its new items now" },
    { "rm", "FEED...", 1, G_MAXINT, remove_feeds, "Unsubscribe" },
    { "import", "FILE...", 1, G_MAXINT, import_files, "Subscribe to the feeds of an OPML file" },
    { "export", "", 0, 0, export_feeds, "Write your feeds as OPML" },
    { 0 },
};

int ls_verb_feeds(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        { "title", 0, 0, G_OPTION_ARG_STRING, &options.title,
          "add, edit: your name for it; an empty one brings its own back", "TEXT" },
        { "tag", 't', 0, G_OPTION_ARG_STRING_ARRAY, &options.tags,
          "add, edit: a tag for the items that are saved", "TAG" },
        { "untag", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.untags, "edit: take such a tag away", "TAG" },
        { "save", 0, 0, G_OPTION_ARG_NONE, &options.save, "add, edit: save all its new items", NULL },
        { "no-save", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &options.save,
          "edit: let them wait in the inbox", NULL },
        { "url", 0, 0, G_OPTION_ARG_STRING, &options.url, "edit: its new address", "URL" },
        { "no-wait", 0, 0, G_OPTION_ARG_NONE, &options.no_wait, "add: do not wait until it has been read",
          NULL },
        { "failing", 0, 0, G_OPTION_ARG_NONE, &options.failing, "list: only those that cannot be read",
          NULL },
        G_OPTION_ENTRY_NULL,
    };
    return ls_action_run(argc, argv, entries, actions);
}
