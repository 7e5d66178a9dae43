#include "services/automator/webhooks/message.h"

#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/text.h"
#include "subjects/annotation/events.h"
#include "subjects/webhook/events.h"

#include <string.h>

#define MAX_TEXT_BYTES 4096
#define SHA256_BYTES 32

static const char *const link_keys[] = { "subject_id",  "kind",       "url",      "title",
                                         "tags",        "note",       "author",   "summary_short",
                                         "site_name",   "read",       "archived", "pinned",
                                         "trashed",     "visibility", "saved_at", "status",
                                         "description", NULL };

/* What is left out of a body that is still too long, the first first. */
static const char *const dispensable[] = { "metadata", "payload", "link", NULL };

const char *ls_webhook_link_of(const LsEvent *event)
{
    if (event->type == &ls_annotation_added)
        return LS_PAYLOAD(AnnotationAdded, event)->link_subject_id;
    return g_str_equal(event->subject, "link") ? event->subject_id : NULL;
}

/* Half an address is worth nothing, so those stay whole. Returns whether any text was cut. */
static bool cut_texts(json_t *object)
{
    bool cut = false;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (json_string_length(value) <= MAX_TEXT_BYTES || g_str_has_suffix(key, "url"))
            continue;
        const char *text = json_string_value(value);
        json_object_set_new(object, key, json_stringn(text, ls_text_fit(text, MAX_TEXT_BYTES)));
        cut = true;
    }
    return cut;
}

static json_t *describe_link(const json_t *entry)
{
    json_t *link = json_object();
    for (const char *const *key = link_keys; *key; key++)
        json_object_set(link, *key, json_object_get(entry, *key));
    return link;
}

char *ls_webhook_body(const LsEvent *event, const json_t *entry)
{
    json_t *data = ls_event_to_json(event);
    g_autofree char *summary = ls_event_summary(event);
    json_object_set_new(data, "summary", json_string(summary));
    if (entry)
        json_object_set_new(data, "link", describe_link(entry));
    json_object_del(json_object_get(data, "payload"), "reading_html");
    bool truncated = cut_texts(json_object_get(data, "payload"));
    truncated |= cut_texts(json_object_get(data, "link"));

    g_autoptr(json_t) body =
        json_pack("{s:s, s:s, s:o, s:b, s:o}", "id", event->id, "type", event->event_type, "timestamp",
                  ls_json_from_time(event->occurred_at), "truncated", truncated, "data", data);
    char *text = ls_json_dump(body);
    for (const char *const *key = dispensable; *key && strlen(text) > LS_WEBHOOK_MAX_BODY; key++) {
        json_object_del(data, *key);
        json_object_set_new(body, "truncated", json_true());
        g_free(text);
        text = ls_json_dump(body);
    }
    return text;
}

char *ls_webhook_signature(const char *secret, const char *id, gint64 timestamp, const char *body)
{
    size_t key_length;
    g_autofree guint8 *key = g_base64_decode(secret + strlen(LS_WEBHOOK_SECRET_PREFIX), &key_length);
    g_autofree char *content = g_strdup_printf("%s.%" G_GINT64_FORMAT ".%s", id, timestamp, body);
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA256, key, key_length);
    g_hmac_update(hmac, (const guint8 *)content, -1);
    guint8 digest[SHA256_BYTES];
    g_hmac_get_digest(hmac, digest, &(size_t){ sizeof digest });
    g_autofree char *encoded = g_base64_encode(digest, sizeof digest);
    return g_strconcat("v1,", encoded, NULL);
}
