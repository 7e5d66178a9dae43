#include "subjects/any/events.h"

#include "common/event-checks.h"
#include "subjects/kind.h"

static bool check_undo(const LsEvent *event, char **subject_id, GError **error)
{
    return ls_check_uuid("change_id", LS_PAYLOAD(ChangeUndone, event)->change_id, error);
}

const LsEventType ls_change_undone = {
    LS_EVENT_TYPE("change.undone", NULL, change_undone, FULL),
    .check = check_undo,
};

const LsEventType ls_subject_forgotten = {
    LS_EVENT_TYPE("subject.forgotten", NULL, event, NOBODY),
    .always_declared = true,
};

const LsEventType ls_backup_finished = {
    LS_EVENT_TYPE("backup.finished", "backup", event, OWNER),
    .always_declared = true,
};

const LsKind ls_any_kind = {
    .event_types = LS_EVENT_TYPES(&ls_change_undone, &ls_subject_forgotten, &ls_backup_finished),
};
