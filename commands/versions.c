#include "commands/versions.h"

#include "query/versions.h"
#include "subjects/link/events.h"

bool ls_command_restore_version(LsWrite *write, LsDb *db, const char *version_id, GError **error)
{
    g_autoptr(LsVersions) versions = ls_versions_load_around(db, version_id, error);
    g_autoptr(GPtrArray) holders = versions ? ls_versions_holders(versions, version_id, error) : NULL;
    if (!holders)
        return false;
    const LsEvent *page = NULL;
    for (guint i = 0; i < holders->len; i++) {
        page = holders->pdata[i];
        Ls__VersionRestored restored = LS__VERSION_RESTORED__INIT;
        restored.version_id = (char *)page->id;
        LsDraft draft = ls_write_draft(write, &ls_version_restored, page->subject_id);
        if (!ls_write_add(write, ls_event_new(&draft, &restored.base, error)))
            return false;
    }
    const char *id = ls_write_correlation_id(write);
    return page && ls_write_set_receipt(write, json_pack("{s:s, s:s, s:s}", "subject_id", page->subject_id,
                                                         "event_id", id, "correlation_id", id));
}
