#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/text.h"
#include "common/url.h"

#define MAX_BYTES 160

static char *list_tags(char *const *tags, size_t count)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(list, i == 0 ? "#%s" : " #%s", tags[i]);
    return g_string_free(list, FALSE);
}

static char *dump_payload(const LsEvent *event)
{
    g_autoptr(json_t) payload = ls_event_payload_json(event);
    return json_object_size(payload) > 0 ? ls_json_dump(payload) : g_strdup("");
}

static char *describe(const LsEvent *event)
{
    switch (event->type->kind) {
    case LS_LINK_ADDED:
        return ls_url_for_public(event->link_added->url);
    case LS_LINK_PROGRESSED:
        return g_strdup_printf("%.0f%%", 100 * event->link_progressed->progress);
    case LS_CONTENT_FETCHED:
        return g_strdup(ls_text_or(event->content_fetched->title, event->content_fetched->outcome));
    case LS_ENRICHMENT_COMPLETED:
        return list_tags(event->enrichment_completed->tags, event->enrichment_completed->n_tags);
    case LS_WORK_DEFERRED:
        return g_strdup_printf("%s, attempt %u", event->work_deferred->task, event->work_deferred->attempts);
    case LS_WORK_FAILED:
        return g_strdup(event->work_failed->task);
    case LS_TAG_RENAMED:
        return g_strdup_printf("#%s to #%s", event->tag_renamed->from, event->tag_renamed->to);
    case LS_READING_RECORDED:
        return g_strdup_printf("%.1f °C", event->reading_recorded->celsius);
    case LS_ITEM_CREATED:
    case LS_ITEM_COMPLETED:
    case LS_ITEM_REOPENED:
    case LS_ITEM_UPDATED:
    case LS_ITEM_DELETED:
        return g_strdup(event->item->title);
    case LS_ANNOTATION_ADDED:
        return g_strdup(ls_text_or(event->annotation_added->note, event->annotation_added->quote));
    case LS_TOKEN_CREATED:
        return g_strdup_printf("%s (%s)", event->token_created->name, event->token_created->scope);
    default:
        return dump_payload(event);
    }
}

char *ls_event_summary(const LsEvent *event)
{
    g_autofree char *whole = describe(event);
    size_t length = ls_text_fit(whole, MAX_BYTES);
    return g_strdup_printf("%.*s%s", (int)length, whole, whole[length] ? "…" : "");
}

const char *ls_event_failure(const LsEvent *event)
{
    switch (event->type->kind) {
    case LS_CONTENT_FETCHED:
        return ls_text_or(event->content_fetched->fetch_error, NULL);
    case LS_WORK_DEFERRED:
        return event->work_deferred->reason;
    case LS_WORK_FAILED:
        return event->work_failed->reason;
    default:
        return NULL;
    }
}
