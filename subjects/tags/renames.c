#include "subjects/tags/renames.h"

#include "subjects/tags/events.h"
#include "subjects/tags/slug.h"

#include <string.h>

#define NEVER G_MAXINT64

typedef struct Name Name;

typedef struct {
    const LsEvent *event;
    Name *from;
    Name *to;
    guint from_era; /* how often each had been renamed away by then */
    guint to_era;
    gint64 undone_at;
} Rename;

struct Name {
    char *slug;
    GPtrArray *departures; /* the renames from it to another, in order; each ends an era */
    GPtrArray *arrivals;
};

struct LsTagRenames {
    GPtrArray *events;
    GPtrArray *renames;
    GHashTable *by_id;
    GHashTable *names;
};

static void free_name(void *data)
{
    g_autofree Name *name = data;
    g_free(name->slug);
    g_ptr_array_unref(name->departures);
    g_ptr_array_unref(name->arrivals);
}

static Name *meet_name(LsTagRenames *renames, const char *spelling)
{
    g_autofree char *slug = ls_tag_slug(spelling);
    Name *name = g_hash_table_lookup(renames->names, slug);
    if (!name) {
        name = g_new(Name, 1);
        *name = (Name){ g_steal_pointer(&slug), g_ptr_array_new(), g_ptr_array_new() };
        g_hash_table_insert(renames->names, name->slug, name);
    }
    return name;
}

static void add_rename(LsTagRenames *renames, const LsEvent *event)
{
    Name *from = meet_name(renames, LS_PAYLOAD(TagRenamed, event)->from);
    Name *to = meet_name(renames, LS_PAYLOAD(TagRenamed, event)->to);
    Rename *rename = g_new(Rename, 1);
    *rename = (Rename){ event, from, to, from->departures->len, to->departures->len, NEVER };
    g_ptr_array_add(renames->renames, rename);
    g_hash_table_insert(renames->by_id, (char *)event->id, rename);
    g_ptr_array_add(to->arrivals, rename);
    if (from != to)
        g_ptr_array_add(from->departures, rename);
}

LsTagRenames *ls_tag_renames_fold(const GPtrArray *events)
{
    LsTagRenames *renames = g_new(LsTagRenames, 1);
    *renames = (LsTagRenames){
        .events = ls_events_new(),
        .renames = g_ptr_array_new_with_free_func(g_free),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_name),
    };
    for (guint i = 0; events && i < events->len; i++)
        g_ptr_array_add(renames->events, ls_event_ref(events->pdata[i]));
    ls_events_sort(renames->events);
    for (guint i = 0; i < renames->events->len; i++) {
        const LsEvent *event = renames->events->pdata[i];
        if (event->type == &ls_tag_renamed)
            add_rename(renames, event);
        Rename *undone =
            event->type == &ls_tag_rename_undone
                ? g_hash_table_lookup(renames->by_id, LS_PAYLOAD(TagRenameUndone, event)->rename_id)
                : NULL;
        if (undone)
            undone->undone_at = MIN(undone->undone_at, event->received_at);
    }
    return renames;
}

void ls_tag_renames_free(LsTagRenames *renames)
{
    if (!renames)
        return;
    g_hash_table_unref(renames->names);
    g_hash_table_unref(renames->by_id);
    g_ptr_array_unref(renames->renames);
    g_ptr_array_unref(renames->events);
    g_free(renames);
}

static bool stands_at(const Rename *rename, gint64 time)
{
    return rename->event->received_at <= time && (rename->undone_at == NEVER || rename->undone_at > time);
}

static const Rename *last_standing(const GPtrArray *renames, gint64 time)
{
    for (guint i = renames->len; i-- > 0;)
        if (stands_at(renames->pdata[i], time))
            return renames->pdata[i];
    return NULL;
}

static guint era_at(const Name *name, gint64 time, bool by_machine)
{
    if (by_machine) {
        const Rename *arrival = last_standing(name->arrivals, time);
        return arrival ? arrival->to_era : 0;
    }
    guint era = name->departures->len;
    while (era > 0 && ((const Rename *)name->departures->pdata[era - 1])->event->received_at > time)
        era--;
    return era;
}

static char *spell_identity(const char *slug, guint era)
{
    return era == 0 ? g_strdup(slug) : g_strdup_printf("%s_%u", slug, era);
}

char *ls_tag_identity(const LsTagRenames *renames, const char *slug, gint64 time, bool by_machine)
{
    const Name *name = renames ? g_hash_table_lookup(renames->names, slug) : NULL;
    return spell_identity(slug, name ? era_at(name, time, by_machine) : 0);
}

static const Name *read_identity(const LsTagRenames *renames, const char *identity, guint *era)
{
    const char *mark = strchr(identity, '_');
    g_autofree char *slug = mark ? g_strndup(identity, (size_t)(mark - identity)) : NULL;
    *era = mark ? (guint)g_ascii_strtoull(mark + 1, NULL, 10) : 0;
    return renames ? g_hash_table_lookup(renames->names, slug ? slug : identity) : NULL;
}

bool ls_tag_identity_moves(const LsTagRenames *renames, const char *identity)
{
    guint era;
    const Name *name = read_identity(renames, identity, &era);
    return name && name->departures->len > 0;
}

const char *ls_tag_identity_at(const LsTagRenames *renames, const char *identity, gint64 time)
{
    guint era;
    const Name *name = read_identity(renames, identity, &era);
    while (name && era < name->departures->len) {
        const Rename *rename = name->departures->pdata[era++];
        if (stands_at(rename, time)) {
            name = rename->to;
            era = rename->to_era;
        }
    }
    return name ? name->slug : identity;
}

const LsEvent *ls_tag_renames_last(const LsTagRenames *renames, const char *slug)
{
    for (guint i = renames->renames->len; i-- > 0;) {
        const Rename *rename = renames->renames->pdata[i];
        if (stands_at(rename, NEVER) && (!slug || g_str_equal(rename->from->slug, slug)))
            return rename->event;
    }
    return NULL;
}

const LsEvent *ls_tag_renames_find(const LsTagRenames *renames, const char *id)
{
    const Rename *rename = g_hash_table_lookup(renames->by_id, id);
    return rename && stands_at(rename, NEVER) ? rename->event : NULL;
}

/* Aliases */

static void free_alias(void *data)
{
    g_autofree LsTagAlias *alias = data;
    g_free(alias->given_as);
    g_free(alias->to_slug);
    g_free(alias->to_name);
}

static int compare_identities(const void *left, const void *right, void *unused)
{
    return strcmp(left, right);
}

GTree *ls_tag_aliases_new(void)
{
    return g_tree_new_full(compare_identities, NULL, g_free, free_alias);
}

void ls_tag_aliases_set(GTree *aliases, const char *identity, const LsTagAlias *alias)
{
    LsTagAlias *copy = g_new(LsTagAlias, 1);
    *copy = (LsTagAlias){ g_strdup(alias->given_as), g_strdup(alias->to_slug), g_strdup(alias->to_name),
                          alias->renamed_at,         alias->binds_machines,    alias->sought_as_given };
    g_tree_insert(aliases, g_strdup(identity), copy);
}

/* A merged tag shows in one spelling: that of the last rename onto it, unless it has since been given up. */
static char *spelling_of(const Name *name)
{
    const Rename *arrival = last_standing(name->arrivals, NEVER);
    for (guint era = arrival ? arrival->to_era : 0; arrival && era < name->departures->len; era++)
        if (stands_at(name->departures->pdata[era], NEVER))
            return NULL;
    return arrival ? LS_PAYLOAD(TagRenamed, arrival->event)->to : NULL;
}

static void add_alias(GTree *aliases, const Name *name, guint era, LsTagAlias target)
{
    g_autofree char *identity = spell_identity(name->slug, era);
    target.given_as = name->slug;
    ls_tag_aliases_set(aliases, identity, &target);
}

static LsTagAlias *find_alias(GTree *aliases, const Name *name, guint era)
{
    g_autofree char *identity = spell_identity(name->slug, era);
    return g_tree_lookup(aliases, identity);
}

/* Going from the last rename to the first, each finds its target's arrival already known. */
GTree *ls_tag_renames_aliases(const LsTagRenames *renames)
{
    GTree *aliases = ls_tag_aliases_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, renames->names);
    for (Name *name; g_hash_table_iter_next(&each, NULL, (void **)&name);) {
        add_alias(
            aliases, name, name->departures->len,
            (LsTagAlias){ .to_slug = name->slug, .to_name = spelling_of(name), .renamed_at = LS_TIME_NONE });
        g_ptr_array_add(names, name);
    }
    for (guint i = renames->renames->len; i-- > 0;) {
        const Rename *rename = renames->renames->pdata[i];
        if (rename->from == rename->to)
            continue;
        bool stands = stands_at(rename, NEVER);
        LsTagAlias target = stands ? *find_alias(aliases, rename->to, rename->to_era)
                                   : *find_alias(aliases, rename->from, rename->from_era + 1);
        target.renamed_at = stands ? rename->event->received_at : target.renamed_at;
        add_alias(aliases, rename->from, rename->from_era, target);
    }
    for (guint i = 0; i < names->len; i++)
        find_alias(aliases, names->pdata[i], era_at(names->pdata[i], NEVER, true))->binds_machines = true;
    return aliases;
}
