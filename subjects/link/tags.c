/* Which tags a link shows. */
#include "common/text.h"
#include "subjects/link/findings.h"
#include "subjects/link/internal.h"
#include "subjects/link/ruled.h"
#include "subjects/tags/slug.h"

#include <string.h>

/* What the user last said of one identity. */
typedef struct {
    bool shown;
    const char *removed_as;   /* the name in link->removed_tags, or NULL */
    bool was_deleted;         /* from every link */
    const LsEvent *refusal;   /* the last edit that took it off, unless only rules did */
    const LsEvent *rule_edit; /* that shows it, while the user has not given it too */
    gint64 time;
    char identity[];
} Mark;

struct LsTagMarks {
    const LsTagRenames *renames;
    GHashTable *by_identity;
    GPtrArray *moving; /* the few that a rename touches, and that no look-up can find */
};

LsTagMarks *ls_tag_marks_new(const LsTagRenames *renames)
{
    LsTagMarks *marks = g_new(LsTagMarks, 1);
    *marks = (LsTagMarks){ renames, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                           g_ptr_array_new() };
    return marks;
}

void ls_tag_marks_free(LsTagMarks *marks)
{
    g_hash_table_unref(marks->by_identity);
    g_ptr_array_unref(marks->moving);
    g_free(marks);
}

static Mark *find_mark(LsTagMarks *marks, const char *slug, gint64 time, bool by_machine)
{
    g_autofree char *identity = ls_tag_identity(marks->renames, slug, time, by_machine);
    Mark *mark = g_hash_table_lookup(marks->by_identity, identity);
    if (!mark) {
        size_t size = strlen(identity) + 1;
        mark = g_malloc0(sizeof *mark + size);
        g_hash_table_insert(marks->by_identity, memcpy(mark->identity, identity, size), mark);
        if (ls_tag_identity_moves(marks->renames, identity))
            g_ptr_array_add(marks->moving, mark);
    }
    return mark;
}

/* The marks that show as @slug at @time. The first is the one that giving @slug then makes. */
static GPtrArray *marks_named(LsTagMarks *marks, const char *slug, gint64 time)
{
    GPtrArray *named = g_ptr_array_new();
    g_ptr_array_add(named, find_mark(marks, slug, time, false));
    for (guint i = 0; i < marks->moving->len; i++) {
        Mark *mark = marks->moving->pdata[i];
        if (mark != named->pdata[0] &&
            g_str_equal(ls_tag_identity_at(marks->renames, mark->identity, time), slug))
            g_ptr_array_add(named, mark);
    }
    return named;
}

static guint index_of(const LsLink *link, const Mark *mark)
{
    guint i = 0;
    while (g_array_index(link->tags, LsLinkTag, i).identity != mark->identity)
        i++;
    return i;
}

static void show(LsLink *link, Mark *mark, LsLinkTag tag)
{
    if (g_ascii_isspace(tag.name[0]) || g_ascii_isspace(tag.name[strlen(tag.name) - 1]))
        tag.name = ls_link_keep(link, g_strstrip(g_strdup(tag.name)));
    tag.identity = mark->identity;
    g_array_append_val(link->tags, tag);
    mark->shown = true;
}

static bool is_personal(const Ls__EnrichmentCompleted *enrichment, const char *name)
{
    for (size_t i = 0; i < enrichment->n_personal_tags; i++)
        if (g_str_equal(enrichment->personal_tags[i], name))
            return true;
    return false;
}

/* Whether visitors see @name as a machine's tag, which the same tag from a user would hide. */
static bool is_machines(const LsLink *link, const char *name)
{
    g_autofree char *key = ls_tag_key(name);
    for (size_t i = 0; link->enrichment && i < link->enrichment->n_tags; i++) {
        g_autofree char *other = ls_tag_key(link->enrichment->tags[i]);
        if (g_str_equal(key, other) && !is_personal(link->enrichment, link->enrichment->tags[i]))
            return true;
    }
    return false;
}

/* Neither an import nor a rule is the user speaking now, so neither brings back what they took off. */
void ls_link_add_tag(LsLink *link, const char *name, const LsEvent *event)
{
    bool by_rule = ls_is_rule_edit(event);
    bool overrides_removal =
        (event->type == &ls_link_edited || event->lane == LS_LANE_LIVE) && !ls_is_unasked_edit(event);
    bool withheld = (event->save_only || by_rule) && link->shared_by;
    g_autofree char *slug = ls_tag_slug(name);
    if (!*slug || (withheld && is_machines(link, name)))
        return;
    g_autoptr(GPtrArray) named = marks_named(link->marks, slug, event->received_at);
    for (guint i = 0; i < named->len; i++) {
        Mark *mark = named->pdata[i];
        if (mark->removed_as && !overrides_removal && !(by_rule && !mark->refusal))
            return;
        if (mark->removed_as)
            g_ptr_array_remove(link->removed_tags, (char *)g_steal_pointer(&mark->removed_as));
        mark->refusal = NULL;
    }
    Mark *mark = named->pdata[0];
    if (!mark->shown || !ls_is_unasked_edit(event))
        mark->rule_edit = ls_is_unasked_edit(event) ? event : NULL;
    if (!mark->shown) {
        mark->time = event->received_at;
        show(link, mark, (LsLinkTag){ name, .origin = LS_TAG_USER, .withheld = withheld });
    } else if (event->type == &ls_link_edited && !by_rule && link->shared_by) {
        g_array_index(link->tags, LsLinkTag, index_of(link, mark)).withheld = false;
    }
}

void ls_link_remove_tag(LsLink *link, const char *name, const LsEvent *event)
{
    g_autofree char *slug = ls_tag_slug(name);
    g_autoptr(GPtrArray) named = marks_named(link->marks, slug, event->received_at);
    for (guint i = 0; i < named->len; i++) {
        Mark *mark = named->pdata[i];
        if (mark->shown)
            g_array_remove_index(link->tags, index_of(link, mark));
        mark->shown = false;
    }
    Mark *mark = named->pdata[0];
    mark->time = event->received_at;
    mark->was_deleted = LS_PAYLOAD(LinkEdited, event)->deletes_tags;
    if (!ls_is_rule_edit(event))
        mark->refusal = event;
    if (!mark->removed_as)
        g_ptr_array_add(link->removed_tags, (char *)(mark->removed_as = name));
}

GPtrArray *ls_link_refused_tags(const LsLink *link)
{
    GPtrArray *identities = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, link->marks->by_identity);
    for (Mark *mark; g_hash_table_iter_next(&each, NULL, (void **)&mark);)
        if (mark->removed_as && !mark->was_deleted)
            g_ptr_array_add(identities, mark->identity);
    ls_texts_sort(identities);
    return identities;
}

const LsEvent *ls_link_tag_refusal(const LsLink *link, const char *slug)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, link->marks->by_identity);
    for (Mark *mark; g_hash_table_iter_next(&each, NULL, (void **)&mark);)
        if (mark->refusal &&
            g_str_equal(ls_tag_identity_at(link->marks->renames, mark->identity, G_MAXINT64), slug))
            return mark->refusal;
    return NULL;
}

const LsEvent *ls_link_tag_rule_edit(const LsLink *link, const LsLinkTag *tag)
{
    const Mark *mark = g_hash_table_lookup(link->marks->by_identity, tag->identity);
    return tag->origin == LS_TAG_USER ? mark->rule_edit : NULL;
}

void ls_link_release_tags(LsLink *link)
{
    for (guint i = 0; i < link->tags->len; i++)
        g_array_index(link->tags, LsLinkTag, i).withheld = false;
}

static char *key_at(const LsTagMarks *marks, const char *identity, gint64 time)
{
    return ls_tag_key(ls_tag_identity_at(marks->renames, identity, time));
}

/* The two are compared by the names that they had when the later of them came. */
static bool any_hides(const LsLink *link, const GPtrArray *marks, const char *identity, gint64 given_at)
{
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = marks->pdata[i];
        gint64 time = MAX(mark->time, given_at);
        g_autofree char *users = key_at(link->marks, mark->identity, time);
        g_autofree char *machines = key_at(link->marks, identity, time);
        if (g_str_equal(users, machines))
            return true;
    }
    return false;
}

/* What a machine's tag may hide behind. */
typedef struct {
    GPtrArray *all;         /* the marks of the tags that the user gave or removed */
    GPtrArray *moving;      /* those of them that a rename touches */
    GHashTable *fixed_keys; /* the keys of the others */
    GHashTable *given;      /* the keys that machines have given so far */
} Screen;

/* A machine's tag hides behind the user's, and behind a removal, even if one of the two is a plural. */
static void offer(LsLink *link, const Screen *screen, LsLinkTag tag, gint64 time)
{
    g_autofree char *slug = ls_tag_slug(tag.name);
    g_autofree char *key = ls_tag_key(slug);
    if (!*slug || !g_hash_table_add(screen->given, g_strdup(key)))
        return;
    Mark *mark = find_mark(link->marks, slug, time, true);
    bool hidden = ls_tag_identity_moves(link->marks->renames, mark->identity)
                      ? any_hides(link, screen->all, mark->identity, time)
                      : g_hash_table_contains(screen->fixed_keys, key) ||
                            any_hides(link, screen->moving, mark->identity, time);
    if (!hidden)
        show(link, mark, tag);
}

/* Neither a personal tag nor an agent's counts as the model's, or the model would be offered it as a word of
 * its own, and could put it where visitors see it. */
static void offer_all(LsLink *link, const Screen *screen)
{
    const Ls__EnrichmentCompleted *enrichment = link->enrichment;
    for (size_t i = 0; enrichment && i < enrichment->n_tags; i++) {
        bool personal = is_personal(enrichment, enrichment->tags[i]);
        LsTagOrigin origin = personal || ls_enrichment_is_builtin(enrichment) ? LS_TAG_BUILTIN : LS_TAG_MODEL;
        offer(link, screen, (LsLinkTag){ enrichment->tags[i], .origin = origin, .personal = personal },
              link->enriched_at);
    }
    g_autoptr(GPtrArray) findings = ls_link_findings(link);
    for (guint i = 0; i < findings->len; i++) {
        const LsEvent *event = findings->pdata[i];
        const Ls__FindingsReported *found = LS_PAYLOAD(FindingsReported, event);
        for (size_t j = 0; j < found->n_tags; j++)
            offer(link, screen, (LsLinkTag){ found->tags[j], .origin = LS_TAG_BUILTIN, .findings = event },
                  event->received_at);
    }
}

void ls_link_add_machine_tags(LsLink *link)
{
    LsTagMarks *marks = link->marks;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) moving = g_ptr_array_new();
    g_autoptr(GHashTable) fixed_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, marks->by_identity);
    for (Mark *mark; g_hash_table_iter_next(&each, NULL, (void **)&mark);) {
        if (!mark->shown && !mark->removed_as)
            continue;
        g_ptr_array_add(all, mark);
        if (ls_tag_identity_moves(marks->renames, mark->identity))
            g_ptr_array_add(moving, mark);
        else
            g_hash_table_add(fixed_keys, ls_tag_key(mark->identity));
    }
    offer_all(link, &(Screen){ all, moving, fixed_keys, given });
}
