/* Which tags a link shows. */
#include "common/link/internal.h"
#include "common/tag.h"

#include <string.h>

/* What a link's events have said of one slug. */
typedef struct {
    bool shown;
    const char *removed_as; /* the name in link->removed_tags, or NULL */
    char slug[];
} Mention;

static Mention *mention(LsLink *link, const char *name)
{
    g_autofree char *slug = ls_tag_slug(name);
    Mention *known = g_hash_table_lookup(link->mentions, slug);
    if (!known) {
        size_t size = strlen(slug) + 1;
        known = g_malloc0(sizeof *known + size);
        g_hash_table_insert(link->mentions, memcpy(known->slug, slug, size), known);
    }
    return known;
}

void ls_link_add_tag(LsLink *link, const char *name, LsTagOrigin origin, bool overrides_removal)
{
    Mention *known = mention(link, name);
    if (!*known->slug || known->shown || (known->removed_as && !overrides_removal))
        return;
    if (known->removed_as)
        g_ptr_array_remove(link->removed_tags, (char *)g_steal_pointer(&known->removed_as));
    if (g_ascii_isspace(name[0]) || g_ascii_isspace(name[strlen(name) - 1]))
        name = ls_link_keep(link, g_strstrip(g_strdup(name)));
    LsLinkTag tag = { name, known->slug, origin };
    g_array_append_val(link->tags, tag);
    known->shown = true;
}

void ls_link_remove_tag(LsLink *link, const char *name)
{
    Mention *known = mention(link, name);
    for (guint i = 0; known->shown; i++) {
        known->shown = g_array_index(link->tags, LsLinkTag, i).slug != known->slug;
        if (!known->shown)
            g_array_remove_index(link->tags, i);
    }
    if (!known->removed_as)
        g_ptr_array_add(link->removed_tags, (char *)(known->removed_as = name));
}

/* A machine's tag hides behind the user's, and behind a removal, even if one of the two is a plural. */
void ls_link_add_machine_tags(LsLink *link)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < link->tags->len; i++)
        g_hash_table_add(taken, ls_tag_key(g_array_index(link->tags, LsLinkTag, i).name));
    for (guint i = 0; i < link->removed_tags->len; i++)
        g_hash_table_add(taken, ls_tag_key(link->removed_tags->pdata[i]));

    LsTagOrigin origin = ls_enrichment_is_builtin(link->enrichment) ? LS_TAG_BUILTIN : LS_TAG_MODEL;
    for (size_t i = 0; i < link->enrichment->n_tags; i++)
        if (g_hash_table_add(taken, ls_tag_key(link->enrichment->tags[i])))
            ls_link_add_tag(link, link->enrichment->tags[i], origin, false);
}
