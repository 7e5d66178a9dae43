#include "commands/edit.h"

#include "common/error.h"
#include "common/event-json.h"
#include "query/entry.h"
#include "subjects/link/events.h"
#include "subjects/link/fields.h"
#include "subjects/tags/slug.h"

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

json_t *ls_edit_payload(const json_t *entry, json_t *changes, GError **error)
{
    static const char *const tag_keys[] = { "tags", "user_tags", "add_tags", "remove_tags", NULL };
    g_autoptr(json_t) payload = json_object();
    g_autoptr(json_t) added = json_array();
    g_autoptr(json_t) removed = json_array();

    const char *key;
    json_t *value;
    json_object_foreach (changes, key, value) {
        if (ls_link_is_editable(key)) {
            json_object_set(payload, key, value);
        } else if (g_str_equal(key, "text")) {
            if (g_strcmp0(ls_json_text(entry, "kind"), "note") != 0) {
                ls_fail(error, LS_ERROR_INVALID, "text: can be edited only in a note, and one at a time");
                return NULL;
            }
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
    json_object_set(payload, "remove_tags", removed);
    json_object_set(payload, "add_tags", added);
    return g_steal_pointer(&payload);
}

static bool edit_link(LsWrite *write, const char *subject_id, const LsEventType *type, json_t *payload,
                      GError **error)
{
    LsDraft draft = ls_write_draft(write, type, subject_id);
    return ls_write_add(write, ls_event_from_payload(&draft, payload, error));
}

/* Sharing goes to one member of an entry, and never to a private one beside one that is shared: the others'
 * addresses, titles and tags are not what the user chose to show. */
typedef struct {
    const char *named; /* the member that the user spoke of, or else the first */
    bool any_shared;
} Sharing;

static bool is_private(const char *visibility)
{
    return g_strcmp0(visibility, "private") == 0;
}

static bool edit_member(LsWrite *write, const char *subject_id, const char *visibility, Sharing sharing,
                        const LsEventType *type, json_t *payload, GError **error)
{
    const char *wanted = ls_json_text(payload, "visibility");
    bool chosen = sharing.any_shared ? !is_private(visibility) : g_str_equal(subject_id, sharing.named);
    if (!wanted || is_private(wanted) || chosen)
        return edit_link(write, subject_id, type, payload, error);
    g_autoptr(json_t) rest = json_copy(payload);
    json_object_del(rest, "visibility");
    return edit_link(write, subject_id, type, rest, error);
}

static bool edit_members(LsWrite *write, const json_t *entry, const char *named, const LsEventType *type,
                         json_t *payload, GError **error)
{
    Sharing sharing = { ls_json_text(entry, "subject_id"), !is_private(ls_json_text(entry, "visibility")) };
    const json_t *members = json_object_get(entry, "members");
    if (ls_json_find(members, "subject_id", named))
        sharing.named = named;
    size_t i;
    const json_t *member;
    json_array_foreach (members, i, member)
        if (!edit_member(write, ls_json_text(member, "subject_id"), ls_json_text(member, "visibility"),
                         sharing, type, payload, error))
            return false;
    return true;
}

static bool change_entry(LsWrite *write, const json_t *entry, const char *named, const LsEventType *type,
                         json_t *changes, GError **error)
{
    g_autoptr(json_t) payload =
        type == &ls_link_edited ? ls_edit_payload(entry, changes, error) : json_incref(changes);
    if ((changes && !payload) || !edit_members(write, entry, named, type, payload, error))
        return false;
    const char *id = ls_write_correlation_id(write);
    return ls_write_set_receipt(
        write, json_pack("{s:s, s:s, s:s}", "subject_id", named, "event_id", id, "correlation_id", id));
}

bool ls_command_change_entry(LsWrite *write, const json_t *entry, const LsEventType *type, json_t *changes,
                             GError **error)
{
    return change_entry(write, entry, ls_json_text(entry, "subject_id"), type, changes, error);
}

bool ls_command_change_link(LsWrite *write, LsDb *db, const char *subject_id, const LsEventType *type,
                            json_t *changes, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(db, subject_id, LS_DETAIL_CARD, error);
    return entry && change_entry(write, entry, subject_id, type, changes, error);
}

static bool same_entry(const PGresult *members, int row, int other)
{
    return other >= 0 && other < PQntuples(members) &&
           g_str_equal(ls_db_text(members, row, LS_MEMBER_OF), ls_db_text(members, other, LS_MEMBER_OF));
}

bool ls_edit_entries(LsWrite *write, LsDb *db, const GPtrArray *subject_ids, const LsEventType *type,
                     json_t *payload, GError **error)
{
    g_autoptr(PGresult) members = ls_entries_member_rows(db, subject_ids, error);
    Sharing sharing = { "" };
    for (int row = 0; row < PQntuples(members); row++) {
        if (!same_entry(members, row, row - 1)) {
            sharing = (Sharing){ ls_db_text(members, row, LS_MEMBER_ID) };
            for (int other = row; same_entry(members, row, other); other++)
                sharing.any_shared |= !is_private(ls_db_text(members, other, LS_MEMBER_VISIBILITY));
        }
        if (!edit_member(write, ls_db_text(members, row, LS_MEMBER_ID),
                         ls_db_text(members, row, LS_MEMBER_VISIBILITY), sharing, type, payload, error) ||
            !ls_write_drain(write, db, error))
            return false;
    }
    return members != NULL;
}

GPtrArray *ls_edit_select_moving(LsDb *db, const GPtrArray *subject_ids, bool to_trash, GError **error)
{
    g_autoptr(PGresult) members = ls_entries_member_rows(db, subject_ids, error);
    GPtrArray *moving = members ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (int row = 0; row < PQntuples(members); row++)
        if (!same_entry(members, row, row - 1) && ls_db_bool(members, row, LS_MEMBER_TRASHED) != to_trash)
            g_ptr_array_add(moving, g_strdup(ls_db_text(members, row, LS_MEMBER_OF)));
    return moving;
}
