#include "commands/saver.h"

#include "commands/tags.h"
#include "common/error.h"
#include "common/id.h"
#include "subjects/any/span.h"
#include "subjects/check/check.h"
#include "subjects/feed/id.h"
#include "subjects/import/events.h"
#include "subjects/kind.h"
#include "subjects/rule/events.h"
#include "subjects/saved-search/events.h"
#include "subjects/task/events.h"
#include "subjects/webhook/events.h"

#define DERIVED_VERSION 5

/* Traces, forgetting and the order of writes go by a subject's id alone, so ours are kept for their kinds. */
static const struct {
    const char *prefix;
    const char *subject;
} reserved[] = {
    { "link:", "link" },
    { "anno:", "annotation" },
    { LS_TAG_PREFIX, "tag" },
    { "tags:", "tags" },
    { LS_IMPORT_PREFIX, "import" },
    { LS_TASK_PREFIX, "agent.task" },
    { LS_CHECK_PREFIX, "link.check" },
    { "token:", "token" },
    { "session:", "session" },
    { "backup:", "backup" },
    { "span:", LS_SPAN_SUBJECT },
    { LS_FEED_PREFIX, LS_FEED },
    { LS_FEED_ITEM_PREFIX, LS_FEED_ITEM },
    { LS_RULE_PREFIX, "rule" },
    { LS_WEBHOOK_PREFIX, LS_WEBHOOK },
    { LS_SAVED_SEARCH_PREFIX, LS_SAVED_SEARCH },
};

static bool is_ours(const char *subject)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++)
        if (g_str_equal(reserved[i].subject, subject))
            return true;
    return ls_kind_find(subject) != NULL;
}

bool ls_saver_may_name(const LsEvent *event, GError **error)
{
    /* By name, since a version that is too new for this release may have any subject. */
    if (is_ours(event->subject) &&
        g_strcmp0(event->subject, ls_event_type_find(event->event_type)->subject) != 0)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "subject: this token may not post %s about a %s",
                       event->event_type, event->subject);
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++)
        if (g_str_has_prefix(event->subject_id, reserved[i].prefix) &&
            !g_str_equal(event->subject, reserved[i].subject))
            return ls_fail(error, LS_ERROR_FORBIDDEN,
                           "subject_id: this token may not use one that begins with %s", reserved[i].prefix);
    return true;
}

void ls_saver_confine_ids(const LsCaller *caller, json_t *object)
{
    static const char *const keys[] = { "id", "correlation_id", "causation_id" };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *given = ls_json_text(object, keys[i]);
        guint8 bytes[16];
        if (!given || !ls_uuid_parse(given, bytes) || bytes[6] >> 4 != DERIVED_VERSION)
            continue;
        g_autofree char *id = g_ascii_strdown(given, -1);
        json_object_set_new(object, keys[i],
                            json_string(ls_uuid_derive("saver", caller->name, id, NULL).text));
    }
}
