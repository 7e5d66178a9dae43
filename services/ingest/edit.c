#include "services/ingest/edit.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/tag.h"
#include "query/entry.h"
#include "query/tags.h"

static bool has_tag(const json_t *tags, const json_t *tag)
{
    g_autofree char *slug = ls_tag_slug(json_string_value(tag));
    for (size_t i = 0; i < json_array_size(tags); i++) {
        g_autofree char *other = ls_tag_slug(json_string_value(json_array_get(tags, i)));
        if (g_str_equal(slug, other))
            return true;
    }
    return false;
}

static void append_missing(json_t *out, const json_t *tags, const json_t *from)
{
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (!has_tag(from, json_array_get(tags, i)))
            json_array_append(out, json_array_get(tags, i));
}

static bool check_tags(const char *key, const json_t *tags, GError **error)
{
    bool valid = json_is_array(tags) && json_array_size(tags) <= LS_MAX_TAGS;
    for (size_t i = 0; valid && i < json_array_size(tags); i++)
        valid = json_is_string(json_array_get(tags, i));
    return valid ||
           ls_fail(error, LS_ERROR_INVALID, "%s: must be an array of up to %d strings", key, LS_MAX_TAGS);
}

/* A tag shows under its present name, but is on the link under the one that it came with. */
static json_t *with_former_names(LsDb *db, const json_t *tags, GError **error)
{
    g_autoptr(json_t) all = json_array();
    for (size_t i = 0; i < json_array_size(tags); i++) {
        g_auto(GStrv) names = ls_tags_spellings(db, json_string_value(json_array_get(tags, i)), error);
        if (!names)
            return NULL;
        for (char **name = names; *name; name++)
            json_array_append_new(all, json_string(*name));
    }
    return g_steal_pointer(&all);
}

json_t *ls_edit_payload(LsDb *db, const json_t *entry, json_t *changes, GError **error)
{
    static const char *const plain_keys[] = { "title",  "note",       "description", "read", "archived",
                                              "pinned", "visibility", "approved",    NULL };
    static const char *const tag_keys[] = { "tags", "user_tags", "add_tags", "remove_tags", NULL };
    g_autoptr(json_t) payload = json_object();
    g_autoptr(json_t) added = json_array();
    g_autoptr(json_t) removed = json_array();

    const char *key;
    json_t *value;
    json_object_foreach (changes, key, value) {
        if (g_strv_contains(plain_keys, key)) {
            json_object_set(payload, key, value);
        } else if (!g_strv_contains(tag_keys, key)) {
            ls_fail(error, LS_ERROR_INVALID, "%s: not something that can be edited", key);
            return NULL;
        } else if (!check_tags(key, value, error)) {
            return NULL;
        } else if (g_str_equal(key, "add_tags") || g_str_equal(key, "remove_tags")) {
            json_array_extend(g_str_equal(key, "add_tags") ? added : removed, value);
        } else if (!entry) {
            ls_fail(error, LS_ERROR_INVALID, "%s: for one link at a time; use add_tags and remove_tags", key);
            return NULL;
        } else {
            append_missing(added, value, json_object_get(entry, key));
            append_missing(removed, json_object_get(entry, key), value);
        }
    }
    json_t *removed_names = with_former_names(db, removed, error);
    if (!removed_names)
        return NULL;
    json_object_set_new(payload, "remove_tags", removed_names);
    json_object_set(payload, "add_tags", added);
    return g_steal_pointer(&payload);
}

static bool edit_link(LsWrite *write, const char *subject_id, LsEventKind kind, json_t *payload,
                      GError **error)
{
    LsDraft draft = ls_write_draft(write, kind, subject_id);
    return ls_write_add(write, ls_event_from_payload(&draft, payload, error));
}

bool ls_edit_entry(LsWrite *write, const json_t *entry, LsEventKind kind, json_t *payload, GError **error)
{
    size_t i;
    const json_t *member;
    json_array_foreach (json_object_get(entry, "members"), i, member)
        if (!edit_link(write, ls_json_text(member, "subject_id"), kind, payload, error))
            return false;
    return true;
}

bool ls_edit_entries(LsWrite *write, LsDb *db, const GPtrArray *subject_ids, LsEventKind kind,
                     json_t *payload, GError **error)
{
    g_auto(GStrv) members = ls_entries_members(db, subject_ids, error);
    for (char **member = members; members && *member; member++)
        if (!edit_link(write, *member, kind, payload, error) || !ls_write_drain(write, error))
            return false;
    return members != NULL;
}
