#include "commands/tags.h"

#include "commands/edit.h"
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

static const LsEvent *find_rename(const LsTagRenames *renames, const char *id, const char *from,
                                  GError **error)
{
    g_autofree char *slug = from ? ls_tag_slug(from) : NULL;
    const LsEvent *rename = id ? ls_tag_renames_find(renames, id) : ls_tag_renames_last(renames, slug);
    if (!rename)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no rename%s%s to undo", from ? " of " : "",
                from ? from : "");
    return rename;
}

bool ls_command_undo_rename(LsWrite *write, LsDb *db, const char *event_id, const char *from, GError **error)
{
    g_autoptr(LsTagRenames) renames = ls_tag_renames_load(db, LS_TIME_NONE, error);
    const LsEvent *rename = renames ? find_rename(renames, event_id, from, error) : NULL;
    if (!rename)
        return false;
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
    for (int row = 0; links && row < PQntuples(links); row++) {
        LsDraft draft = ls_write_draft(write, &ls_link_edited, ls_db_text(links, row, 0));
        if (!ls_write_add(write, ls_event_from_payload(&draft, payload, error)) ||
            !ls_write_drain(write, db, error))
            return false;
    }
    return links != NULL;
}

bool ls_command_delete_tag(LsWrite *write, LsDb *db, const char *name, GError **error)
{
    return remove_from_links(db, write, name, error) && add_tag_event(write, &ls_tag_deleted, name, error);
}
