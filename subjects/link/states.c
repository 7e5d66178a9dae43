#include "subjects/link/states.h"

static bool is_read(const LsLink *link)
{
    return link->read;
}

static bool is_archived(const LsLink *link)
{
    return link->archived;
}

static bool is_pinned(const LsLink *link)
{
    return link->pinned;
}

static bool is_public(const LsLink *link)
{
    return g_str_equal(link->visibility, "public");
}

static bool is_unlisted(const LsLink *link)
{
    return g_str_equal(link->visibility, "unlisted");
}

static bool is_failed(const LsLink *link)
{
    return link->outcome >= LS_OUTCOME_BLOCKED || link->work[LS_WORK_FETCH].attempts > 0;
}

static bool is_trashed(const LsLink *link)
{
    return link->trashed;
}

static bool is_tagged(const LsLink *link)
{
    return link->tags->len > 0;
}

static bool is_link(const LsLink *link)
{
    return link->kind == LS_ENTRY_LINK;
}

static bool is_note(const LsLink *link)
{
    return link->kind == LS_ENTRY_NOTE;
}

static bool is_file(const LsLink *link)
{
    return link->kind == LS_ENTRY_FILE;
}

static bool is_dead(const LsLink *link)
{
    return link->life == LS_LIFE_DEAD;
}

static bool is_held(const LsLink *link)
{
    return link->held != NULL;
}

const LsLinkState ls_link_states[] = {
    { "unread", .none_of = (const char *const[]){ "read", NULL } },
    { "read", is_read, "read", .of_first = true },
    { "archived", is_archived, "archived", .of_first = true },
    { "pinned", is_pinned, "pinned" },
    { "public", is_public, "visibility = 'public'" },
    { "unlisted", is_unlisted, "visibility = 'unlisted'" },
    { "private", .none_of = (const char *const[]){ "public", "unlisted", NULL } },
    { "failed", is_failed,
      "outcome in ('blocked', 'gone', 'failed') or fetch_error is not null and exists "
      "(select from work where subject_id = links.subject_id and task = 'fetch' and attempts > 0)" },
    { "trashed", is_trashed, "trashed", .of_first = true },
    { "tagged", is_tagged, "tag_slugs <> '{}'" },
    { "untagged", .none_of = (const char *const[]){ "tagged", NULL } },
    { "annotated" },
    { "link", is_link, "kind = 'link'", .of_first = true },
    { "note", is_note, "kind = 'note'", .of_first = true },
    { "file", is_file, "kind = 'file'", .of_first = true },
    { "dead", is_dead, "dead_since is not null", .of_first = true },
    { "held", is_held, "held_back is not null" },
    { 0 },
};

const LsLinkState *ls_link_state_find(const char *name)
{
    for (const LsLinkState *state = ls_link_states; state->name; state++)
        if (g_ascii_strcasecmp(name, state->name) == 0)
            return state;
    return NULL;
}

char *ls_link_state_names(void)
{
    GString *names = g_string_new(ls_link_states->name);
    for (const LsLinkState *state = ls_link_states + 1; state->name; state++)
        g_string_append_printf(names, "%s%s", state[1].name ? ", " : " or ", state->name);
    return g_string_free(names, FALSE);
}
