#include "query/tag-advice.h"

#include "common/json.h"
#include "query/entry.h"
#include "query/tags.h"
#include "subjects/tags/doubles.h"
#include "subjects/tags/events.h"

#include <string.h>

#define MOST_SUGGESTIONS 6
#define SUGGESTION_PATIENCE (2 * G_TIME_SPAN_SECOND)

/* Fewer letters are the initials of too many things. */
#define FEWEST_INITIALS 3

static int keeper_first(const void *left, const void *right)
{
    const LsTagCount *one = *(LsTagCount *const *)left;
    const LsTagCount *other = *(LsTagCount *const *)right;
    gint64 difference = other->user_links - one->user_links;
    return (difference > 0) - (difference < 0);
}

/* Letters and initials are kept apart, since two names that only share their initials are not alike. */
typedef struct {
    GHashTable *by_letters;
    GHashTable *by_initials;
} Keepers;

static const LsTagCount *find_keeper(const Keepers *keepers, const GPtrArray *doubles, const char *initials)
{
    const LsTagCount *keeper = NULL;
    for (guint i = 0; i < doubles->len && !keeper; i++)
        keeper = g_hash_table_lookup(keepers->by_letters, doubles->pdata[i]);
    if (keeper)
        return keeper;
    return initials ? g_hash_table_lookup(keepers->by_letters, initials)
                    : g_hash_table_lookup(keepers->by_initials, doubles->pdata[0]);
}

/* `crm` is short for something, while `art` only happens to be the initials of `abstract-relational-types`. A
 * name that could be said as a word is taken for one. */
static char *telling_initials(const char *name)
{
    g_autofree char *initials = ls_tag_initials(name);
    return initials && strlen(initials) >= FEWEST_INITIALS && !strpbrk(initials, "aeiouy")
               ? g_steal_pointer(&initials)
               : NULL;
}

json_t *ls_tags_merges(LsDb *db, GError **error)
{
    g_autoptr(LsTagList) list = ls_tags_list(db, error);
    if (!list)
        return NULL;
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    for (size_t i = 0; i < list->length; i++)
        g_ptr_array_add(ranked, &list->tags[i]);
    g_ptr_array_sort(ranked, keeper_first); /* stable, so that the most used go first among equals */

    g_autoptr(GHashTable) by_letters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_initials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_t *merges = json_array();
    for (guint i = 0; i < ranked->len; i++) {
        LsTagCount *tag = ranked->pdata[i];
        g_autoptr(GPtrArray) doubles = ls_tag_doubles(tag->slug);
        g_autofree char *initials = telling_initials(tag->slug);
        const LsTagCount *keeper = find_keeper(&(Keepers){ by_letters, by_initials }, doubles, initials);
        if (keeper) {
            json_array_append_new(merges, json_pack("{s:o, s:o}", "from", ls_tag_count_json(tag), "to",
                                                    ls_tag_count_json(keeper)));
            continue;
        }
        g_hash_table_insert(by_letters, g_strdup(doubles->pdata[0]), tag);
        if (initials && !g_hash_table_contains(by_initials, initials))
            g_hash_table_insert(by_initials, g_steal_pointer(&initials), tag);
    }
    return merges;
}

static bool shows(const json_t *entry, const char *name)
{
    const json_t *tags = json_object_get(entry, "tags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (ls_tags_are_doubles(json_string_value(json_array_get(tags, i)), name))
            return true;
    return false;
}

json_t *ls_tags_suggested(LsDb *db, LsStream *stream, const char *subject_id, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(db, subject_id, LS_DETAIL_CARD, error);
    if (!entry)
        return NULL;
    g_autoptr(json_t) request = json_pack("{s:O}", "subject_id", json_object_get(entry, "subject_id"));
    g_autoptr(json_t) answer =
        ls_stream_request(stream, LS_SUGGESTIONS_SUBJECT, request, SUGGESTION_PATIENCE, NULL);
    const json_t *names = json_object_get(answer, "names");
    json_t *suggested = json_array();
    for (size_t i = 0; i < json_array_size(names) && json_array_size(suggested) < MOST_SUGGESTIONS; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name && !shows(entry, name))
            json_array_append_new(suggested, json_pack("{s:s}", "name", name));
    }
    return suggested;
}
