#include "subjects/tags/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/event-summary.h"
#include "subjects/tags/slug.h"

static bool check_name(const char *field, const char *name, GError **error)
{
    if (!ls_check_text(field, name, LS_TAG_MAX_BYTES, error))
        return false;
    g_autofree char *slug = ls_tag_slug(name);
    return *slug || ls_fail(error, LS_ERROR_INVALID, "%s: not a tag, since it holds no word", field);
}

static bool check_rename(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__TagRenamed *rename = LS_PAYLOAD(TagRenamed, event);
    *subject_id = g_strdup(LS_TAGS_SUBJECT_ID);
    return check_name("from", rename->from, error) && check_name("to", rename->to, error);
}

static bool check_undo(const LsEvent *event, char **subject_id, GError **error)
{
    *subject_id = g_strdup(LS_TAGS_SUBJECT_ID);
    return ls_check_uuid("rename_id", LS_PAYLOAD(TagRenameUndone, event)->rename_id, error);
}

static char *describe_rename(const LsEvent *event)
{
    const Ls__TagRenamed *rename = LS_PAYLOAD(TagRenamed, event);
    return g_strdup_printf("#%s to #%s", rename->from, rename->to);
}

LS_DESCRIBE_AS(describe_tag_rename_undone, "took the rename back")
LS_DESCRIBE_AS(describe_tag_created, "made a tag")
LS_DESCRIBE_AS(describe_tag_deleted, "deleted a tag")

const LsEventType ls_tag_renamed = {
    LS_EVENT_TYPE("tag.renamed", "tags", tag_renamed, FULL),
    .always_declared = true,
    .check = check_rename,
    .payload_names_subject = true,
    .describe = describe_rename,
};

const LsEventType ls_tag_rename_undone = {
    LS_EVENT_TYPE("tag.rename_undone", "tags", tag_rename_undone, FULL),
    .check = check_undo,
    .payload_names_subject = true,
    .describe = describe_tag_rename_undone,
};

const LsEventType ls_tag_created = {
    LS_EVENT_TYPE("tag.created", NULL, event, FULL),
    .describe = describe_tag_created,
};

const LsEventType ls_tag_deleted = {
    LS_EVENT_TYPE("tag.deleted", NULL, event, FULL),
    .describe = describe_tag_deleted,
};
