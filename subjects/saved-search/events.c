/* Nobody may post these, since only the commands know whether a change leaves the other searches sound. */
#include "subjects/saved-search/events.h"

#include "common/event-checks.h"
#include "common/text.h"
#include "subjects/tags/slug.h"

char *ls_search_slug(const char *name)
{
    /* The first pass turns other forms of these characters into the plain ones. */
    g_autofree char *folded = ls_tag_slug(name);
    g_autoptr(GString) plain = g_string_new(g_strdelimit(folded, "\"'()/\\,;:!?&*<>", ' '));
    static const char *const curly_quotes[] = { "“", "”", "„" };
    for (size_t i = 0; i < G_N_ELEMENTS(curly_quotes); i++)
        g_string_replace(plain, curly_quotes[i], " ", 0);
    return ls_tag_slug(plain->str);
}

static bool check_definition(const LsEvent *event, char **subject_id, GError **error)
{
    return ls_check_text("name", LS_PAYLOAD(SavedSearchDefined, event)->name, LS_SEARCH_NAME_MAX_BYTES,
                         error);
}

static char *describe_definition(const LsEvent *event)
{
    const Ls__SavedSearchDefined *defined = LS_PAYLOAD(SavedSearchDefined, event);
    return g_strdup_printf("%s: %s", defined->name, ls_text_or(defined->q, "everything"));
}

const LsEventType ls_saved_search_defined = {
    LS_EVENT_TYPE("saved_search.defined", LS_SAVED_SEARCH, saved_search_defined, NOBODY),
    .check = check_definition,
    .describe = describe_definition,
};

static char *describe_move(const LsEvent *event)
{
    return g_strdup(LS_PAYLOAD(SavedSearchMoved, event)->name);
}

const LsEventType ls_saved_search_moved = {
    LS_EVENT_TYPE("saved_search.moved", LS_SAVED_SEARCH, saved_search_moved, NOBODY),
    .describe = describe_move,
};

static char *describe_key(const LsEvent *event)
{
    const Ls__SavedSearchKeyed *keyed = LS_PAYLOAD(SavedSearchKeyed, event);
    return g_strdup_printf("%s has %s", keyed->name,
                           *keyed->key_sha256 ? "a new feed address" : "no feed now");
}

const LsEventType ls_saved_search_keyed = {
    LS_EVENT_TYPE("saved_search.keyed", LS_SAVED_SEARCH, saved_search_keyed, NOBODY),
    .describe = describe_key,
};

static char *describe_deletion(const LsEvent *event)
{
    const Ls__SavedSearchDeleted *deleted = LS_PAYLOAD(SavedSearchDeleted, event);
    return g_strconcat(deleted->name, *deleted->import_id ? ", with the import that brought it" : "", NULL);
}

const LsEventType ls_saved_search_deleted = {
    LS_EVENT_TYPE("saved_search.deleted", LS_SAVED_SEARCH, saved_search_deleted, NOBODY),
    .describe = describe_deletion,
};
