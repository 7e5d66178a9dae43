/* lifestream edit, rm, restore and split */
#include "cli/changes.h"
#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "cli/subject.h"
#include "cli/undo.h"
#include "common/error.h"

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

/* @changes is NULL for a verb that takes none. */
static const LsArguments *parse(int argc, char **argv, Choice *choice, json_t **changes)
{
    const GOptionEntry shared[] = {
        { "search", 's', 0, G_OPTION_ARG_STRING, &choice->search, "All that this search finds", "QUERY" },
        { "yes", 'y', 0, G_OPTION_ARG_NONE, &choice->yes, "Do not ask first", NULL },
        { "dry-run", 0, 0, G_OPTION_ARG_NONE, &choice->dry_run, "Only say how many links that is", NULL },
        G_OPTION_ENTRY_NULL,
    };
    return changes ? ls_parse_with_changes(argc, argv, shared, LS_CHANGES_OF_EDIT, changes)
                   : ls_command_parse(argc, argv, shared);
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
    /* The opposite command would find other links, or change some that this one left as they were. */
    if (search && ls_json_int(receipt, "links") > 0)
        ls_undo_offer(arguments->json, receipt);
    return LS_EXIT_OK;
}

int ls_verb_edit(int argc, char **argv)
{
    Choice choice = { 0 };
    g_autoptr(json_t) changes = NULL;
    const LsArguments *arguments = parse(argc, argv, &choice, &changes);
    if (json_object_size(changes) > 0)
        return act(&editing, arguments, &choice, changes);
    g_free(choice.search);
    return ls_command_misuse("say what to change");
}

int ls_verb_rm(int argc, char **argv)
{
    Choice choice = { 0 };
    return act(&trashing, parse(argc, argv, &choice, NULL), &choice, NULL);
}

int ls_verb_restore(int argc, char **argv)
{
    Choice choice = { 0 };
    return act(&restoring, parse(argc, argv, &choice, NULL), &choice, NULL);
}

int ls_verb_split(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *subject_id =
        ls_client_open(arguments, &error) ? ls_link_argument(arguments->words[0], &error) : NULL;
    if (!subject_id)
        return ls_command_fail(error);
    g_autofree char *path = g_strconcat("/v1/links/", subject_id, "/split", NULL);
    g_autoptr(json_t) answer = ls_client_call("POST", path, NULL, &error);
    if (!answer)
        return ls_command_fail(error);
    ls_print_answer(arguments->json, answer, "%s is an entry of its own now", arguments->words[0]);
    return LS_EXIT_OK;
}
