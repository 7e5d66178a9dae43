/* Which tags a link shows. */
#include "common/link/internal.h"
#include "common/tag.h"

#include <string.h>

void ls_link_tag_clear(void *tag)
{
    g_free(((LsLinkTag *)tag)->slug);
}

static int find_tag(const LsLink *link, const char *slug)
{
    for (guint i = 0; i < link->tags->len; i++)
        if (g_str_equal(g_array_index(link->tags, LsLinkTag, i).slug, slug))
            return (int)i;
    return -1;
}

static gboolean has_slug(const void *name, const void *slug)
{
    g_autofree char *own = ls_tag_slug(name);
    return g_str_equal(own, slug);
}

void ls_link_add_tag(LsLink *link, const char *name, LsTagOrigin origin, bool overrides_removal)
{
    g_autofree char *slug = ls_tag_slug(name);
    guint removal;
    if (!*slug || find_tag(link, slug) >= 0)
        return;
    if (g_ptr_array_find_with_equal_func(link->removed_tags, slug, has_slug, &removal)) {
        if (!overrides_removal)
            return;
        g_ptr_array_remove_index(link->removed_tags, removal);
    }
    if (g_ascii_isspace(name[0]) || g_ascii_isspace(name[strlen(name) - 1]))
        name = ls_link_keep(link, g_strstrip(g_strdup(name)));
    LsLinkTag tag = { name, g_steal_pointer(&slug), origin };
    g_array_append_val(link->tags, tag);
}

void ls_link_remove_tag(LsLink *link, const char *name)
{
    g_autofree char *slug = ls_tag_slug(name);
    int index = find_tag(link, slug);
    if (index >= 0)
        g_array_remove_index(link->tags, (guint)index);
    if (!g_ptr_array_find_with_equal_func(link->removed_tags, slug, has_slug, NULL))
        g_ptr_array_add(link->removed_tags, (char *)name);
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
