/* What makes an event valid, whoever made it. The ledger is read through these rules too, so none may
 * become stricter once released. */
#include "common/error.h"
#include "common/event/internal.h"
#include "common/id.h"
#include "common/tag.h"
#include "common/text.h"
#include "common/url.h"

#include <math.h>
#include <string.h>

/* Names and ids are in indexes, whose entries PostgreSQL limits. */
#define MAX_NAME_BYTES 200
#define MAX_SUBJECT_ID_BYTES 512
#define MAX_PLACE_BYTES 1000
#define ABSOLUTE_ZERO (-273.15)

G_STATIC_ASSERT(sizeof(Ls__ItemCreated) == sizeof(Ls__ItemChanged) &&
                sizeof(Ls__ItemCompleted) == sizeof(Ls__ItemChanged));

const LsEventType *ls_event_type_for(const char *name, int version)
{
    const LsEventType *type = ls_event_type_find(name);
    return version > type->version ? ls_event_type(LS_UNDECLARED) : type;
}

static bool check_text(const char *field, const char *text, size_t limit, GError **error)
{
    if (ls_is_empty(text))
        return ls_fail(error, LS_ERROR_INVALID, "%s: missing", field);
    return strlen(text) <= limit ||
           ls_fail(error, LS_ERROR_INVALID, "%s: longer than %zu bytes", field, limit);
}

static bool check_choice(const char *field, const char *text, const char *const *choices, GError **error)
{
    if (g_strv_contains(choices, text))
        return true;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return ls_fail(error, LS_ERROR_INVALID, "%s: must be one of %s", field, list);
}

static bool check_visibility(const char *visibility, GError **error)
{
    return check_choice("visibility", visibility,
                        (const char *const[]){ "private", "unlisted", "public", NULL }, error);
}

static bool check_tags(const char *field, char *const *tags, size_t count, GError **error)
{
    if (count > LS_MAX_TAGS)
        return ls_fail(error, LS_ERROR_INVALID, "%s: more than %d", field, LS_MAX_TAGS);
    for (size_t i = 0; i < count; i++)
        if (strlen(tags[i]) > LS_TAG_MAX_BYTES)
            return ls_fail(error, LS_ERROR_INVALID, "%s: one is longer than %d bytes", field,
                           LS_TAG_MAX_BYTES);
    return true;
}

static bool check_link_id(const char *field, const char *id, GError **error)
{
    return ls_is_link_id(id) ||
           ls_fail(error, LS_ERROR_INVALID, "%s: not \"link:\" and 16 hex digits", field);
}

static bool check_uuid(const char *field, const char *text, GError **error)
{
    return ls_uuid_parse(text, NULL) || ls_fail(error, LS_ERROR_INVALID, "%s: not a UUID", field);
}

static bool check_link_added(const Ls__LinkAdded *added, char **subject_id, GError **error)
{
    if (ls_is_empty(added->url))
        return ls_fail(error, LS_ERROR_INVALID, "url: missing");
    g_autofree char *url_norm = ls_url_normalize(added->url, error);
    if (!url_norm) {
        g_prefix_error(error, "url: ");
        return false;
    }
    *subject_id = g_strdup(ls_link_id(url_norm).text);
    return check_tags("tags", added->tags, added->n_tags, error) &&
           (ls_is_empty(added->visibility) || check_visibility(added->visibility, error));
}

static bool check_link_edited(const Ls__LinkEdited *edit, GError **error)
{
    return check_tags("add_tags", edit->add_tags, edit->n_add_tags, error) &&
           check_tags("remove_tags", edit->remove_tags, edit->n_remove_tags, error) &&
           (!edit->set_visibility_case || check_visibility(edit->visibility, error));
}

static bool check_progress(const Ls__LinkProgressed *place, GError **error)
{
    if (!(place->progress >= 0 && place->progress <= 1))
        return ls_fail(error, LS_ERROR_INVALID, "progress: must be from 0 to 1");
    return !*place->text || check_text("text", place->text, MAX_PLACE_BYTES, error);
}

static bool check_content(const Ls__ContentFetched *content, GError **error)
{
    static const char *const outcomes[] = { "ok", "partial", "blocked", "gone", "failed", NULL };
    return (ls_is_empty(content->outcome) || check_choice("outcome", content->outcome, outcomes, error)) &&
           (ls_is_empty(content->alias_of) || check_link_id("alias_of", content->alias_of, error));
}

static bool check_tag_name(const char *field, const char *name, GError **error)
{
    if (!check_text(field, name, LS_TAG_MAX_BYTES, error))
        return false;
    g_autofree char *slug = ls_tag_slug(name);
    return *slug || ls_fail(error, LS_ERROR_INVALID, "%s: not a tag, since it holds no word", field);
}

static bool check_reading(const Ls__ReadingRecorded *reading, char **subject_id, GError **error)
{
    if (!reading->set_celsius_case)
        return ls_fail(error, LS_ERROR_INVALID, "celsius: missing");
    if (!isfinite(reading->celsius) || reading->celsius < ABSOLUTE_ZERO)
        return ls_fail(error, LS_ERROR_INVALID, "celsius: not a possible temperature");
    if (!isfinite(reading->humidity) || !isfinite(reading->battery))
        return ls_fail(error, LS_ERROR_INVALID, "humidity and battery must be finite");
    if (!ls_is_empty(reading->location))
        *subject_id = ls_sensor_id(reading->location);
    return true;
}

static bool name_todo(const char *source, const char *external_id, char **subject_id)
{
    if (!ls_is_empty(external_id))
        *subject_id = g_strconcat(source, ":", external_id, NULL);
    return true;
}

bool ls_payload_check(LsEventKind kind, const ProtobufCMessage *payload, const char *source,
                      char **subject_id, GError **error)
{
    const LsEvent as = { .message = payload };
    switch (kind) {
    case LS_LINK_ADDED:
        return check_link_added(as.link_added, subject_id, error);
    case LS_LINK_EDITED:
        return check_link_edited(as.link_edited, error);
    case LS_LINK_PROGRESSED:
        return check_progress(as.link_progressed, error);
    case LS_CHANGE_UNDONE:
        return check_uuid("change_id", as.change_undone->change_id, error);
    case LS_LINK_IMPORT_CANCELLED:
    case LS_LINK_IMPORT_UNDONE:
        return check_uuid("import_id", ((const Ls__ImportWithdrawn *)payload)->import_id, error);
    case LS_CONTENT_FETCHED:
        return check_content(as.content_fetched, error);
    case LS_ENRICHMENT_COMPLETED:
        return check_tags("tags", as.enrichment_completed->tags, as.enrichment_completed->n_tags, error);
    case LS_WORK_DEFERRED:
        return (as.work_deferred->retry_at &&
                ls_time_in_range(ls_timestamp_to_time(as.work_deferred->retry_at))) ||
               ls_fail(error, LS_ERROR_INVALID, "retry_at: missing, or not within the years 1 to 9999");
    case LS_TAG_RENAMED:
        *subject_id = g_strdup(LS_TAGS_SUBJECT_ID);
        return check_tag_name("from", as.tag_renamed->from, error) &&
               check_tag_name("to", as.tag_renamed->to, error);
    case LS_TAG_RENAME_UNDONE:
        *subject_id = g_strdup(LS_TAGS_SUBJECT_ID);
        return check_uuid("rename_id", as.tag_rename_undone->rename_id, error);
    case LS_READING_RECORDED:
        return check_reading(as.reading_recorded, subject_id, error);
    case LS_ITEM_CREATED:
    case LS_ITEM_COMPLETED:
    case LS_ITEM_REOPENED:
    case LS_ITEM_UPDATED:
    case LS_ITEM_DELETED:
        return name_todo(source, as.item->external_id, subject_id);
    case LS_ANNOTATION_ADDED:
        return check_link_id("link_subject_id", as.annotation_added->link_subject_id, error);
    default:
        return true;
    }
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
    if (!check_text("subject", event->subject, MAX_NAME_BYTES, error) ||
        !check_text("subject_id", event->subject_id, MAX_SUBJECT_ID_BYTES, error))
        return false;
    const char *expected = event->type->subject;
    if (!expected)
        return true;
    if (!g_str_equal(event->subject, expected))
        return ls_fail(error, LS_ERROR_INVALID, "subject: must be %s for %s", expected, event->event_type);
    return !g_str_equal(expected, "link") || check_link_id("subject_id", event->subject_id, error);
}

bool ls_envelope_check(const LsEvent *event, GError **error)
{
    if (!check_text("event_type", event->event_type, MAX_NAME_BYTES, error))
        return false;
    if (!is_type_name(event->event_type))
        return ls_fail(error, LS_ERROR_INVALID, "event_type: not words of a-z, 0-9 and _ joined by dots");
    if (event->schema_version < 1)
        return ls_fail(error, LS_ERROR_INVALID, "schema_version: less than 1");
    if (!ls_time_in_range(event->occurred_at))
        return ls_fail(error, LS_ERROR_INVALID, "occurred_at: not within the years 1 to 9999");
    return check_uuid("id", event->id, error) && check_uuid("correlation_id", event->correlation_id, error) &&
           (!*event->causation_id || check_uuid("causation_id", event->causation_id, error)) &&
           check_text("source", event->source, MAX_NAME_BYTES, error) && check_subject(event, error);
}
