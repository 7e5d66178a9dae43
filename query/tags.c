#include "query/tags.h"

#include "common/error.h"
#include "query/past.h"
#include "subjects/tags/renames.h"
#include "subjects/tags/slug.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_JSON_BYTES 80
#define LOOK_AHEAD 8

enum {
    NAME,
    SLUG,
    LINKS,
    USER_LINKS
};

static int most_used_first(const void *left, const void *right)
{
    const LsTagCount *one = left, *other = right;
    if (one->links != other->links)
        return one->links > other->links ? -1 : 1;
    if (one->slug_start != other->slug_start)
        return one->slug_start < other->slug_start ? -1 : 1;
    return strcmp(one->slug, other->slug);
}

static LsTagCount read_row(const PGresult *rows, int row)
{
    LsTagCount tag = { ls_db_text(rows, row, NAME), ls_db_text(rows, row, SLUG), ls_db_int(rows, row, LINKS),
                       ls_db_int(rows, row, USER_LINKS) };
    memcpy(&tag.slug_start, tag.slug, strnlen(tag.slug, sizeof tag.slug_start));
    tag.slug_start = GUINT64_FROM_BE(tag.slug_start);
    return tag;
}

/* Takes @rows, or passes on that there are none. A tag is spelt as the user most often gave it. */
static LsTagList *add_up(PGresult *rows)
{
    if (!rows)
        return NULL;
    LsTagList *list = g_new(LsTagList, 1);
    *list = (LsTagList){ g_new(LsTagCount, (size_t)PQntuples(rows) + 1), 0, rows };
    g_autofree gint64 *votes = g_new(gint64, (size_t)PQntuples(rows) + 1); /* for each tag's name */
    g_autoptr(GHashTable) by_slug = g_hash_table_new(g_str_hash, g_str_equal);
    for (int row = 0; row < PQntuples(rows); row++) {
        const LsTagCount part = read_row(rows, row);
        LsTagCount *tag = g_hash_table_lookup(by_slug, part.slug);
        if (!tag) {
            votes[list->length] = part.user_links;
            list->tags[list->length] = part;
            g_hash_table_insert(by_slug, (char *)part.slug, &list->tags[list->length++]);
            continue;
        }
        gint64 *most = &votes[tag - list->tags];
        if (part.user_links > *most || (part.user_links == *most && strcmp(part.name, tag->name) < 0)) {
            tag->name = part.name;
            *most = part.user_links;
        }
        tag->links += part.links;
        tag->user_links += part.user_links;
    }
    qsort(list->tags, list->length, sizeof *list->tags, most_used_first);
    return list;
}

void ls_tag_list_free(LsTagList *list)
{
    g_free(list->tags);
    PQclear(list->rows);
    g_free(list);
}

json_t *ls_tag_count_json(const LsTagCount *tag)
{
    return json_pack("{s:s, s:s, s:I, s:I}", "name", tag->name, "slug", tag->slug, "links",
                     (json_int_t)tag->links, "user_links", (json_int_t)tag->user_links);
}

GString *ls_tag_list_page(const LsTagList *list)
{
    GString *page = g_string_append(g_string_sized_new(list->length * USUAL_JSON_BYTES), "{\"items\":[");
    for (const LsTagCount *tag = list->tags; tag < list->tags + list->length; tag++) {
        /* Sorting has left the names in no order, and waiting for each was a fifth of the request. */
        if (list->tags + list->length - tag > LOOK_AHEAD)
            __builtin_prefetch(tag[LOOK_AHEAD].name);
        ls_json_append_text(g_string_append(page, tag == list->tags ? "{\"name\":" : ",{\"name\":"),
                            tag->name);
        ls_json_append_text(g_string_append(page, ",\"slug\":"), tag->slug);
        ls_json_append_count(g_string_append(page, ",\"links\":"), (guint64)tag->links);
        ls_json_append_count(g_string_append(page, ",\"user_links\":"), (guint64)tag->user_links);
        g_string_append_c(page, '}');
    }
    return g_string_append(page, "],\"next\":null}\n");
}

/* No value changes its plan, which takes a third as long to make as to run. */
static LsTagList *list(LsDb *db, const char *slug, GError **error)
{
    return add_up(ls_db_look_up(db, "query/sql/list-tags", LS_PARAMS(slug), error));
}

LsTagList *ls_tags_list(LsDb *db, GError **error)
{
    return list(db, NULL, error);
}

LsTagList *ls_tags_count(LsDb *db, const LsLinkQuery *query, GError **error)
{
    g_autoptr(GPtrArray) ids = ls_links_ids(db, query, 0, 0, error);
    g_autofree char *array = ids ? ls_db_list(ids) : NULL;
    return ids ? add_up(ls_db_run(db, "query/sql/count-tags-of", LS_PARAMS(array), error)) : NULL;
}

static void count_names(json_t *by_slug, const json_t *names, const char *key)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        g_autofree char *slug = ls_tag_slug(name);
        if (!json_object_get(by_slug, slug))
            json_object_set_new(by_slug, slug, ls_tag_count_json(&(LsTagCount){ name, slug }));
        json_t *count = json_object_get(json_object_get(by_slug, slug), key);
        json_integer_set(count, json_integer_value(count) + 1);
    }
}

json_t *ls_tags_count_past(LsDb *db, const LsLinkQuery *query, gint64 as_of, const char *cursor,
                           GError **error)
{
    g_autoptr(json_t) page = ls_past_links(db, query, as_of, &(LsPaging){ G_MAXINT, cursor }, error);
    if (!page)
        return NULL;
    g_autoptr(json_t) by_slug = json_object();
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(page, "items"), i, item) {
        count_names(by_slug, json_object_get(item, "tags"), "links");
        count_names(by_slug, json_object_get(item, "user_tags"), "user_links");
    }
    json_t *tags = json_array();
    const char *slug;
    json_object_foreach (by_slug, slug, item)
        json_array_append(tags, item);
    return ls_page_new(tags, ls_json_text(page, "next"));
}

json_t *ls_tags_get(LsDb *db, const char *name, GError **error)
{
    g_autofree char *slug = ls_tag_slug(name);
    g_autoptr(LsTagList) found = list(db, slug, error);
    if (found && found->length == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "no link has the tag %s", name);
    return found && found->length > 0 ? ls_tag_count_json(found->tags) : NULL;
}

GTree *ls_tags_aliases(LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/list-tag-aliases", LS_NO_PARAMS, error);
    GTree *aliases = rows ? ls_tag_aliases_new() : NULL;
    for (int row = 0; row < PQntuples(rows); row++)
        ls_tag_aliases_set(aliases, ls_db_text(rows, row, 0),
                           &(LsTagAlias){ (char *)ls_db_text(rows, row, 1), (char *)ls_db_text(rows, row, 2),
                                          .sought_as_given = ls_db_bool(rows, row, 3) });
    return aliases;
}
