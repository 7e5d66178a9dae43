#include "commands/bulk.h"

#include "commands/asked.h"
#include "commands/edit.h"
#include "commands/selection.h"
#include "common/error.h"
#include "common/text.h"
#include "subjects/link/events.h"

static bool read_action(const json_t *body, const LsEventType **type, GError **error)
{
    static const char *const keys[] = { "q",      "within",  "tags",   "except",  "subject_ids",
                                        "action", "changes", "expect", "dry_run", NULL };
    if (!ls_asked_check_keys(body, keys, error))
        return false;

    const char *action = ls_text_or(ls_json_text(body, "action"), "");
    *type = g_str_equal(action, "trash")     ? &ls_link_trashed
            : g_str_equal(action, "restore") ? &ls_link_restored
                                             : &ls_link_edited;
    if (*type == &ls_link_edited && !g_str_equal(action, "edit"))
        return ls_fail(error, LS_ERROR_INVALID, "action: must be edit, trash or restore");
    if ((*type == &ls_link_edited) != (json_object_size(json_object_get(body, "changes")) > 0))
        return ls_fail(error, LS_ERROR_INVALID,
                       "changes: an edit needs an object of them, and no other action has any");
    return true;
}

static GPtrArray *links_to_change(LsDb *db, const json_t *body, const LsEventType *type, GError **error)
{
    g_autoptr(GPtrArray) ids = ls_selection_find(db, body, error);
    return ids && type != &ls_link_edited ? ls_edit_select_moving(db, ids, type == &ls_link_trashed, error)
                                          : g_steal_pointer(&ids);
}

static json_t *bulk_receipt(const LsWrite *write, gint64 links)
{
    return json_pack("{s:I, s:s}", "links", (json_int_t)links, "correlation_id",
                     ls_write_correlation_id(write));
}

bool ls_bulk_change_plan(LsBulkChange *change, LsDb *db, const json_t *asked, GError **error)
{
    *change = (LsBulkChange){ asked };
    if (!read_action(asked, &change->type, error) ||
        !(change->subject_ids = links_to_change(db, asked, change->type, error)))
        return false;
    return change->type != &ls_link_edited ||
           (change->payload = ls_edit_payload(NULL, json_object_get(asked, "changes"), error));
}

void ls_bulk_change_clear(LsBulkChange *change)
{
    json_decref(change->payload);
    g_clear_pointer(&change->subject_ids, g_ptr_array_unref);
}

bool ls_command_change_links(LsWrite *write, LsDb *db, const LsBulkChange *change, GError **error)
{
    const GPtrArray *ids = change->subject_ids;
    /* A repeat may find other links, since the first attempt has changed them. */
    gint64 stored = ls_write_count_stored(write, db);
    gint64 expected = ls_json_int(change->asked, "expect");
    if (stored > 0 && (expected ? stored >= expected : ids->len == 0)) {
        ls_write_note_stored(write);
        return ls_write_set_receipt(write, bulk_receipt(write, expected ? expected : stored));
    }
    ls_write_expect(write, ids->len);
    /* A search changes nothing unless the caller has seen how much it finds. */
    bool is_search = json_object_get(change->asked, "q") != NULL;
    return ls_asked_check_count(json_object_get(change->asked, "expect"), is_search, ids->len, error) &&
           ls_edit_entries(write, db, ids, change->type, change->payload, error) &&
           ls_write_set_receipt(write, bulk_receipt(write, ids->len));
}
