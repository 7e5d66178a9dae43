#include "commands/annotate.h"

#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "query/entry.h"
#include "query/history/life.h"
#include "subjects/annotation/events.h"

static bool write_annotation(LsWrite *write, LsDb *db, const char *subject_id, const LsEventType *type,
                             json_t *payload, GError **error)
{
    g_autoptr(json_t) existing = subject_id ? ls_subjects_get(db, subject_id, error) : NULL;
    if (subject_id && !existing)
        return false;
    if (existing && !g_str_equal(ls_json_text(existing, "subject"), type->subject))
        return ls_fail(error, LS_ERROR_NOT_FOUND, "%s is not an annotation", subject_id);
    LsDraft draft = ls_write_draft(write, type, subject_id);
    return ls_write_add_only(write, ls_event_from_payload(&draft, payload, error));
}

bool ls_command_annotate(LsWrite *write, LsDb *db, const char *subject_id, json_t *payload, GError **error)
{
    if (!ls_json_text(payload, "link_subject_id"))
        return ls_fail(error, LS_ERROR_INVALID, "link_subject_id: missing");
    if (ls_is_empty(ls_json_text(payload, "quote")) && ls_is_empty(ls_json_text(payload, "note")))
        return ls_fail(error, LS_ERROR_INVALID, "an annotation needs a quote or a note");
    g_autoptr(json_t) link =
        ls_entry_load(db, ls_json_text(payload, "link_subject_id"), LS_DETAIL_CARD, error);
    return link && write_annotation(write, db, subject_id, &ls_annotation_added, payload, error);
}

bool ls_command_remove_annotation(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    return write_annotation(write, db, subject_id, &ls_annotation_removed, NULL, error);
}
