#include "commands/tags.h"

#include "commands/edit.h"
#include "commands/undo.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/ledger.h"
#include "query/tags.h"
#include "subjects/link/events.h"
#include "subjects/tags/events.h"
#include "subjects/tags/renames.h"
#include "subjects/tags/slug.h"

bool ls_command_rename_tag(LsWrite *write, LsDb *db, json_t *payload, GError **error)
{
    LsDraft draft = ls_write_draft(write, &ls_tag_renamed, NULL);
    LsEvent *renamed = ls_event_from_payload(&draft, payload, error);
    if (!ls_write_add_only(write, renamed))
        return false;
    if (ls_write_count_stored(write, db) > 0)
        return true;
    /* A slip of the finger must not pass for a rename. */
    g_autoptr(json_t) existing = ls_tags_get(db, LS_PAYLOAD(TagRenamed, renamed)->from, error);
    return existing != NULL;
}

static bool undo_rename(LsWrite *write, const LsEvent *rename, GError **error)
{
    Ls__TagRenameUndone undone = LS__TAG_RENAME_UNDONE__INIT;
    undone.rename_id = (char *)rename->id;
    LsDraft draft = ls_write_draft(write, &ls_tag_rename_undone, NULL);
    if (!ls_write_add_only(write, ls_event_new(&draft, &undone.base, error)))
        return false;
    const Ls__TagRenamed *renamed = LS_PAYLOAD(TagRenamed, rename);
    json_object_update_new(ls_write_receipt(write),
                           json_pack("{s:s, s:s}", "from", renamed->from, "to", renamed->to));
    return true;
}

static bool undo_deletion(LsWrite *write, LsDb *db, const PGresult *deletion, GError **error)
{
    if (!ls_command_undo_change(write, db, ls_db_text(deletion, 0, 0), error))
        return false;
    json_object_update_new(ls_write_receipt(write),
                           json_pack("{s:s?, s:n}", "from", ls_db_text(deletion, 0, 1), "to"));
    return true;
}

bool ls_command_undo_tag_change(LsWrite *write, LsDb *db, const char *event_id, const char *from,
                                GError **error)
{
    g_autofree char *slug = from ? ls_tag_slug(from) : NULL;
    g_autoptr(LsTagRenames) renames = ls_tag_renames_load(db, LS_TIME_NONE, error);
    g_autoptr(PGresult) deletion =
        renames ? ls_db_run(db, "commands/sql/last-tag-deletion", LS_PARAMS(slug), error) : NULL;
    if (!deletion)
        return false;
    const LsEvent *rename =
        event_id ? ls_tag_renames_find(renames, event_id) : ls_tag_renames_last(renames, slug);
    if (!event_id && PQntuples(deletion) > 0 && (!rename || rename->received_at < ls_db_time(deletion, 0, 2)))
        return undo_deletion(write, db, deletion, error);
    if (!rename)
        return ls_fail(error, LS_ERROR_NOT_FOUND, "there is no rename or deletion%s%s to undo",
                       from ? " of " : "", from ? from : "");
    return undo_rename(write, rename, error);
}

static bool add_tag_event(LsWrite *write, const LsEventType *type, const char *name, GError **error)
{
    g_autofree char *slug = ls_tag_slug(name);
    g_autofree char *subject_id = g_strconcat(LS_TAG_PREFIX, slug, NULL);
    g_autoptr(json_t) payload = json_pack("{s:s}", "name", name);
    LsDraft draft = ls_write_draft(write, type, subject_id);
    return ls_write_add_only(write, ls_event_from_payload(&draft, payload, error));
}

bool ls_command_create_tag(LsWrite *write, const char *name, GError **error)
{
    return add_tag_event(write, &ls_tag_created, name, error);
}

static bool remove_from_links(LsDb *db, LsWrite *write, const char *name, GError **error)
{
    g_autoptr(json_t) changes = json_pack("{s:[s]}", "remove_tags", name);
    g_autoptr(json_t) payload = ls_edit_payload(NULL, changes, error);
    g_autofree char *slug = ls_tag_slug(name);
    g_autoptr(PGresult) links =
        payload ? ls_db_run(db, "commands/sql/find-tagged", LS_PARAMS(slug), error) : NULL;
    if (!links)
        return false;
    json_object_set_new(payload, "deletes_tags", json_true());
    ls_write_expect(write, (size_t)PQntuples(links));
    for (int row = 0; row < PQntuples(links); row++) {
        LsDraft draft = ls_write_draft(write, &ls_link_edited, ls_db_text(links, row, 0));
        if (!ls_write_add(write, ls_event_from_payload(&draft, payload, error)) ||
            !ls_write_drain(write, db, error))
            return false;
    }
    return true;
}

bool ls_command_delete_tag(LsWrite *write, LsDb *db, const char *name, GError **error)
{
    return remove_from_links(db, write, name, error) && add_tag_event(write, &ls_tag_deleted, name, error);
}

bool ls_command_delete_used_tag(LsWrite *write, LsDb *db, const char *name, GError **error)
{
    g_autoptr(json_t) tag = name ? ls_tags_get(db, name, error) : NULL;
    if (!name)
        return ls_fail(error, LS_ERROR_INVALID, "name: must be a tag's name");
    if (!tag || !ls_command_delete_tag(write, db, ls_json_text(tag, "name"), error))
        return false;
    json_object_update_new(ls_write_receipt(write),
                           json_pack("{s:O, s:O}", "name", json_object_get(tag, "name"), "links",
                                     json_object_get(tag, "links")));
    return true;
}
