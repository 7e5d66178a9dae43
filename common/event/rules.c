/* What makes an event valid, whoever made it. The ledger is read through these rules too, so none may
 * become stricter once released. */
#include "common/error.h"
#include "common/event-checks.h"
#include "common/event/internal.h"
#include "common/id.h"
#include "common/text.h"

#include <string.h>

/* Names and ids are in indexes, whose entries PostgreSQL limits. */
#define MAX_NAME_BYTES 200
#define MAX_SUBJECT_ID_BYTES 512

const LsEventType ls_undeclared = { LS_EVENT_TYPE(NULL, NULL, event, SAVE), .always_declared = true };

const LsEventType *ls_event_type_for(const char *name, int version)
{
    const LsEventType *type = ls_event_type_find(name);
    return version > type->version ? &ls_undeclared : type;
}

bool ls_check_text(const char *field, const char *text, size_t limit, GError **error)
{
    if (ls_is_empty(text))
        return ls_fail(error, LS_ERROR_INVALID, "%s: missing", field);
    return strlen(text) <= limit ||
           ls_fail(error, LS_ERROR_INVALID, "%s: longer than %zu bytes", field, limit);
}

bool ls_check_choice(const char *field, const char *text, const char *const *choices, GError **error)
{
    if (g_strv_contains(choices, text))
        return true;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return ls_fail(error, LS_ERROR_INVALID, "%s: must be one of %s", field, list);
}

bool ls_check_uuid(const char *field, const char *text, GError **error)
{
    return ls_uuid_parse(text, NULL) || ls_fail(error, LS_ERROR_INVALID, "%s: not a UUID", field);
}

bool ls_payload_check(const LsEvent *event, char **subject_id, GError **error)
{
    return ls_files_check(event, error) &&
           (!event->type->check || event->type->check(event, subject_id, error));
}

static bool is_type_name(const char *at)
{
    for (;; at++) {
        size_t word = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789_");
        at += word;
        if (word == 0 || *at != '.')
            return word > 0 && *at == '\0';
    }
}

static bool check_subject(const LsEvent *event, GError **error)
{
    if (!ls_check_text("subject", event->subject, MAX_NAME_BYTES, error) ||
        !ls_check_text("subject_id", event->subject_id, MAX_SUBJECT_ID_BYTES, error))
        return false;
    const char *expected = event->type->subject;
    if (!expected)
        return true;
    if (!g_str_equal(event->subject, expected) && !event->type->any_subject)
        return ls_fail(error, LS_ERROR_INVALID, "subject: must be %s for %s", expected, event->event_type);
    return ls_subject_check_id(event->subject, event->subject_id, error);
}

bool ls_envelope_check(const LsEvent *event, GError **error)
{
    if (!ls_check_text("event_type", event->event_type, MAX_NAME_BYTES, error))
        return false;
    if (!is_type_name(event->event_type))
        return ls_fail(error, LS_ERROR_INVALID, "event_type: not words of a-z, 0-9 and _ joined by dots");
    if (event->schema_version < 1)
        return ls_fail(error, LS_ERROR_INVALID, "schema_version: less than 1");
    if (!ls_time_in_range(event->occurred_at))
        return ls_fail(error, LS_ERROR_INVALID, "occurred_at: not within the years 1 to 9999");
    return ls_check_uuid("id", event->id, error) &&
           ls_check_uuid("correlation_id", event->correlation_id, error) &&
           (!*event->causation_id || ls_check_uuid("causation_id", event->causation_id, error)) &&
           ls_check_text("source", event->source, MAX_NAME_BYTES, error) && check_subject(event, error);
}
