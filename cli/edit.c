/* lifestream edit, rm, restore and split */
#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "cli/subject.h"
#include "common/error.h"
#include "subjects/link/fields.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *name;  /* in the API */
    const char *scope; /* what a search begins with */
    const char *ask;
    const char *done;
} Action;

static const Action editing = { "edit", "", "Change", "changed" };
static const Action trashing = { "trash", "", "Trash", "moved to the trash" };
static const Action restoring = { "restore", "is:trashed (", "Restore", "restored" };

typedef struct {
    char *search;
    gboolean yes;
    gboolean dry_run;
} Choice;

static const LsArguments *parse(int argc, char **argv, const GOptionEntry *own, Choice *choice)
{
    const GOptionEntry shared[] = {
        { "search", 's', 0, G_OPTION_ARG_STRING, &choice->search, "All that this search finds", "QUERY" },
        { "yes", 'y', 0, G_OPTION_ARG_NONE, &choice->yes, "Do not ask first", NULL },
        { "dry-run", 0, 0, G_OPTION_ARG_NONE, &choice->dry_run, "Only say how many links that is", NULL },
        G_OPTION_ENTRY_NULL,
    };
    return ls_command_parse_with(argc, argv, own, shared);
}

static json_t *send_request(json_t *body, bool dry_run, GError **error)
{
    json_object_set_new(body, "dry_run", json_boolean(dry_run));
    return ls_client_call("POST", "/v1/links/bulk", json_incref(body), error);
}

/* Shows how many links the search finds, and holds the server to that number. */
static bool confirm(const Action *action, json_t *body, bool yes, GError **error)
{
    g_autoptr(json_t) found = send_request(body, true, error);
    if (!found)
        return false;
    json_object_set(body, "expect", json_object_get(found, "links"));
    g_autofree char *links = ls_format_links(ls_json_int(found, "links"));
    if (yes || ls_json_int(found, "links") == 0) {
        fprintf(stderr, "The search finds %s to %s.\n", links, action->name);
        return true;
    }
    if (!isatty(STDIN_FILENO))
        return ls_fail(error, LS_ERROR_FAILED, "the search finds %s; add --yes to go ahead", links);
    g_autofree char *question = g_strdup_printf("%s %s?", action->ask, links);
    return ls_input_agrees(question) || ls_fail(error, LS_ERROR_FAILED, "nothing was changed");
}

static bool name_links(json_t *body, const LsArguments *arguments, GError **error)
{
    return json_object_set_new(body, "subject_ids",
                               ls_link_arguments(arguments->words, arguments->count, error)) == 0;
}

static int act(const Action *action, const LsArguments *arguments, const Choice *choice, json_t *changes)
{
    g_autofree char *search = choice->search;
    if ((arguments->count > 0) == (search != NULL))
        return ls_command_misuse("name some links, or give --search");
    g_autoptr(json_t) body = json_pack("{s:s, s:O*}", "action", action->name, "changes", changes);
    if (search)
        json_object_set_new(body, "q", json_sprintf("%s%s", action->scope, search));

    g_autoptr(GError) error = NULL;
    bool ready = ls_client_open(arguments, &error) &&
                 (search ? choice->dry_run || confirm(action, body, choice->yes, &error)
                         : name_links(body, arguments, &error));
    g_autoptr(json_t) receipt = ready ? send_request(body, choice->dry_run, &error) : NULL;
    if (!receipt)
        return ls_command_fail(error);
    g_autofree char *links = ls_format_links(ls_json_int(receipt, "links"));
    ls_print_answer(arguments->json, receipt, "%s %s%s", links, choice->dry_run ? "would be " : "",
                    action->done);
    return LS_EXIT_OK;
}

/* These take @text and @tags. */
static void change_text(json_t *changes, const char *key, char *text)
{
    if (text)
        json_object_set_new(changes, key, json_string(text));
    g_free(text);
}

static void change_tags(json_t *changes, const char *key, char **tags)
{
    if (tags)
        json_object_set_new(changes, key,
                            ls_json_from_strings((const char *const *)tags, g_strv_length(tags)));
    g_strfreev(tags);
}

static void add_switch(GArray *options, LsSwitch given, GOptionFlags flags, int *value)
{
    GOptionEntry option = { given.name, 0, flags, G_OPTION_ARG_NONE, value, given.help, NULL };
    if (given.name)
        g_array_append_val(options, option);
}

/* Returns a value for each of ls_link_fields, which is -1 until one of its switches is given. */
static int *add_switches(GArray *options)
{
    size_t count = 0;
    while (ls_link_fields[count].key)
        count++;
    int *values = g_new(int, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = -1;
        add_switch(options, ls_link_fields[i].on, G_OPTION_FLAG_NONE, &values[i]);
        add_switch(options, ls_link_fields[i].off, G_OPTION_FLAG_REVERSE, &values[i]);
    }
    return values;
}

static void change_flags(json_t *changes, const int *values)
{
    for (size_t i = 0; ls_link_fields[i].key; i++)
        if (values[i] >= 0)
            json_object_set_new(changes, ls_link_fields[i].edit_key, json_boolean(values[i]));
}

int ls_command_edit(int argc, char **argv)
{
    char *title = NULL, *note = NULL, *description = NULL, *visibility = NULL;
    char **added = NULL, **removed = NULL;
    const GOptionEntry with_values[] = {
        { "title", 0, 0, G_OPTION_ARG_STRING, &title, "Your title; an empty one brings the page's back",
          "TEXT" },
        { "note", 0, 0, G_OPTION_ARG_STRING, &note, "Replace the note", "TEXT" },
        { "description", 0, 0, G_OPTION_ARG_STRING, &description, "Replace the description", "TEXT" },
        { "tag", 't', 0, G_OPTION_ARG_STRING_ARRAY, &added, "Add a tag", "TAG" },
        { "untag", 0, 0, G_OPTION_ARG_STRING_ARRAY, &removed, "Take a tag off", "TAG" },
        { "visibility", 0, 0, G_OPTION_ARG_STRING, &visibility, "private, unlisted or public", "WHO" },
    };
    g_autoptr(GArray) options = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(options, with_values, G_N_ELEMENTS(with_values));
    g_autofree int *flags = add_switches(options);
    Choice choice = { 0 };
    const LsArguments *arguments = parse(argc, argv, &g_array_index(options, GOptionEntry, 0), &choice);

    g_autoptr(json_t) changes = json_object();
    change_text(changes, "title", title);
    change_text(changes, "note", note);
    change_text(changes, "description", description);
    change_text(changes, "visibility", visibility);
    change_tags(changes, "add_tags", added);
    change_tags(changes, "remove_tags", removed);
    change_flags(changes, flags);
    if (json_object_size(changes) > 0)
        return act(&editing, arguments, &choice, changes);
    g_free(choice.search);
    return ls_command_misuse("say what to change");
}

int ls_command_rm(int argc, char **argv)
{
    Choice choice = { 0 };
    return act(&trashing, parse(argc, argv, NULL, &choice), &choice, NULL);
}

int ls_command_restore(int argc, char **argv)
{
    Choice choice = { 0 };
    return act(&restoring, parse(argc, argv, NULL, &choice), &choice, NULL);
}

int ls_command_split(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *subject_id = ls_link_argument(arguments->words[0], &error);
    if (!subject_id || !ls_client_open(arguments, &error))
        return ls_command_fail(error);
    g_autofree char *path = g_strconcat("/v1/links/", subject_id, "/split", NULL);
    g_autoptr(json_t) answer = ls_client_call("POST", path, NULL, &error);
    if (!answer)
        return ls_command_fail(error);
    ls_print_answer(arguments->json, answer, "%s is an entry of its own now", arguments->words[0]);
    return LS_EXIT_OK;
}
