/* lifestream inbox */
#include "cli/action.h"
#include "cli/automation/feeds/named.h"
#include "cli/client.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "cli/undo.h"
#include "common/error.h"
#include "common/text.h"

#include <stdio.h>
#include <unistd.h>

#define SCREENFUL 20

static struct {
    char *feed;
    char *state;
    char **tags;
    gboolean nearest;
    gboolean count;
    gboolean all;
    int limit; /* negative unless it is given */
} options = { .limit = -1 };

static gint64 total;

static void note_total(const json_t *page)
{
    total = ls_json_int(page, "total");
}

static void print_item(const json_t *item)
{
    const char *state = ls_json_text(item, "state");
    bool waits = g_str_equal(state, "waiting");
    g_autofree char *day =
        ls_format_time(ls_text_or(ls_json_text(item, "published"), ls_json_text(item, "found_at")), "%F");
    ls_print("%s", ls_text_or(ls_json_text(item, "title"), "(no title)"));
    ls_print("  %s", ls_json_text(item, "url"));
    ls_print("  %s  %s  %s%s%s%s", ls_short_id(ls_json_text(item, "subject_id")).text, day,
             ls_json_text(item, "feed_title"), waits ? "" : "  ", waits ? "" : state,
             waits && ls_json_flag(item, "in_library") ? "  (in your library)" : "");
}

static bool print_count(GString *path, bool json, GError **error)
{
    ls_path_add(path, "limit", "1");
    g_autoptr(json_t) page = ls_client_call("GET", path->str, NULL, error);
    g_autoptr(json_t) answer = json_pack("{s:I}", "count", (json_int_t)ls_json_int(page, "total"));
    if (page)
        ls_print_answer(json, answer, "%d", (int)ls_json_int(page, "total"));
    return page != NULL;
}

static bool list_items(const LsArguments *arguments, GError **error)
{
    if (options.all || options.tags)
        exit(ls_command_misuse("--all and --tag go with an action; --state all lists every item"));
    g_autoptr(json_t) feed = options.feed ? ls_named_find(&ls_feed_naming, options.feed, error) : NULL;
    if (options.feed && !feed)
        return false;
    g_autoptr(GString) path = g_string_new("/v1/inbox");
    ls_path_add(path, "feed", ls_json_text(feed, "subject_id"));
    ls_path_add(path, "state", options.state);
    if (options.count)
        return print_count(path, arguments->json, error);
    ls_path_add(path, "order", options.nearest ? "nearest" : NULL);
    int limit = options.limit >= 0 ? options.limit : isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    int listed = ls_client_each_after(path->str, limit, note_total,
                                      arguments->json ? ls_print_json : print_item, error);
    fflush(stdout);
    if (listed == 0 && !arguments->json)
        fputs(options.state ? "There are no such items.\n" : "Nothing is waiting.\n", stderr);
    else if (listed > 0 && listed < total && options.limit < 0 && !arguments->json)
        fprintf(stderr, "%d of %d; --limit 0 lists them all.\n", listed, (int)total);
    return listed >= 0;
}

static json_t *name_items(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) ids = json_array();
    for (int i = 1; i < arguments->count; i++) {
        g_autofree char *id = ls_id_find("item:", arguments->words[i], error);
        if (!id)
            return NULL;
        json_array_append_new(ids, json_string(id));
    }
    return json_pack("{s:O}", "items", ids);
}

static json_t *name_all(GError **error)
{
    g_autoptr(json_t) feed = options.feed ? ls_named_find(&ls_feed_naming, options.feed, error) : NULL;
    return options.feed && !feed
               ? NULL
               : json_pack("{s:b, s:s*}", "all", true, "feed", ls_json_text(feed, "subject_id"));
}

static bool decide(const LsArguments *arguments, const char *done, GError **error)
{
    const char *action = arguments->words[0];
    if ((arguments->count > 1) == options.all || (options.feed && !options.all))
        exit(ls_command_misuse("name some items, or give --all, which --feed narrows"));
    if (options.state || options.nearest || options.count || options.limit >= 0)
        exit(ls_command_misuse("--state, --nearest, --count and --limit go only with the list"));
    if (options.tags && !g_str_equal(action, "save"))
        exit(ls_command_misuse("--tag goes with save"));

    json_t *body = options.all ? name_all(error) : name_items(arguments, error);
    if (body && options.tags)
        json_object_set_new(body, "tags", ls_json_from_strv(options.tags));
    g_autofree char *path = g_strconcat("/v1/inbox/", action, NULL);
    g_autoptr(json_t) receipt = body ? ls_client_call("POST", path, body, error) : NULL;
    if (!receipt)
        return false;
    int changed = (int)ls_json_int(receipt, "items");
    ls_print_answer(arguments->json, receipt, "%d item%s %s", changed, changed == 1 ? "" : "s", done);
    ls_undo_offer(arguments->json, receipt);
    return true;
}

static bool save_items(const LsArguments *arguments, GError **error)
{
    return decide(arguments, "saved", error);
}

static bool dismiss_items(const LsArguments *arguments, GError **error)
{
    return decide(arguments, "dismissed", error);
}

static bool restore_items(const LsArguments *arguments, GError **error)
{
    return decide(arguments, "put back in the inbox", error);
}

static const LsAction actions[] = {
    { "list", "", 0, 0, list_items, "List the items that wait" },
    { "save", "[ITEM...]", 0, G_MAXINT, save_items, "Save items to the library" },
    { "dismiss", "[ITEM...]", 0, G_MAXINT, dismiss_items, "Take items out of the inbox" },
    { "restore", "ITEM...", 1, G_MAXINT, restore_items, "Put items back" },
    { 0 },
};

int ls_verb_inbox(int argc, char **argv)
{
    const GOptionEntry entries[] = {
        { "feed", 0, 0, G_OPTION_ARG_STRING, &options.feed,
          "Only of this feed: its id, title, address or host", "FEED" },
        { "state", 0, 0, G_OPTION_ARG_STRING, &options.state, "list: which items (waiting)",
          "waiting|saved|dismissed|earlier|all" },
        { "nearest", 0, 0, G_OPTION_ARG_NONE, &options.nearest, "list: those most like what you keep first",
          NULL },
        { "count", 'c', 0, G_OPTION_ARG_NONE, &options.count, "list: only say how many there are", NULL },
        { "limit", 'n', 0, G_OPTION_ARG_INT, &options.limit,
          "list: at most this many; 0 for all (20 on a terminal, else all)", "N" },
        { "all", 0, 0, G_OPTION_ARG_NONE, &options.all, "save, dismiss: all that wait", NULL },
        { "tag", 't', 0, G_OPTION_ARG_STRING_ARRAY, &options.tags, "save: add this tag to the feed's",
          "TAG" },
        G_OPTION_ENTRY_NULL,
    };
    return ls_action_run(argc, argv, entries, actions);
}
