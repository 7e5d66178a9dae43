#include "recovery/parts.h"

#include "common/text.h"
#include "subjects/annotation/events.h"
#include "subjects/any/events.h"
#include "subjects/any/span.h"
#include "subjects/link/events.h"
#include "subjects/tags/events.h"
#include "subjects/token/events.h"

#include <string.h>

LsEvent *ls_backup_event(const LsBackupRecord *record, GError **error)
{
    LsEvent *event = ls_event_parse(record->bytes, record->length, record->lane, record->received_at, error);
    if (!event)
        g_prefix_error(error, "the backup holds an event that cannot be read: ");
    return event;
}

static GArray *records_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(LsBackupRecord));
}

static bool is_about_token(const LsEvent *event)
{
    return g_str_equal(event->subject, ls_token_created.subject);
}

static bool withdraws(const LsEvent *event)
{
    if (event->type == &ls_link_edited) {
        const Ls__LinkEdited *edit = LS_PAYLOAD(LinkEdited, event);
        return (edit->set_visibility_case && g_str_equal(edit->visibility, "private")) ||
               (edit->set_approved_case && !edit->approved);
    }
    const LsEventType *type = ls_event_type_find(event->event_type);
    return type == &ls_subject_forgotten || type == &ls_link_trashed || type == &ls_link_import_undone;
}

GArray *ls_backup_order(LsBackupReader reader, GError **error)
{
    g_autoptr(GArray) tokens = records_new();
    g_autoptr(GArray) withdrawals = records_new();
    g_autoptr(GArray) rest = records_new();
    for (LsBackupRecord record; ls_backup_read(&reader, &record);) {
        g_autoptr(LsEvent) event = ls_backup_event(&record, error);
        if (!event)
            return NULL;
        g_array_append_val(is_about_token(event) ? tokens : withdraws(event) ? withdrawals : rest, record);
    }
    g_array_prepend_vals(rest, withdrawals->data, withdrawals->len);
    return g_array_prepend_vals(g_steal_pointer(&rest), tokens->data, tokens->len);
}

/* Events with one key have to be judged together. The others scatter, since a sensor may have millions. */
static const char *key_of(const LsEvent *event)
{
    LsSpan span;
    if (is_about_token(event) || g_str_equal(event->subject, ls_tag_renamed.subject) ||
        ls_span_of(event, &span))
        return event->subject;
    if (event->type == &ls_annotation_added)
        return LS_PAYLOAD(AnnotationAdded, event)->link_subject_id;
    if (event->type == &ls_subject_forgotten || g_str_equal(event->subject, ls_link_added.subject))
        return event->subject_id;
    return event->id;
}

GPtrArray *ls_backup_split(LsBackupReader reader, GError **error)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    guint count = (guint)((size_t)(reader.end - reader.at) / LS_BACKUP_PART_BYTES) + 1;
    while (parts->len < count)
        g_ptr_array_add(parts, records_new());
    for (LsBackupRecord record; ls_backup_read(&reader, &record);) {
        g_autoptr(LsEvent) event = ls_backup_event(&record, error);
        if (!event)
            return NULL;
        g_array_append_val(parts->pdata[g_str_hash(key_of(event)) % count], record);
    }
    return g_steal_pointer(&parts);
}

void ls_effects_add(json_t *effects, json_t *effect)
{
    g_autofree char *key =
        g_strdup_printf("%s %s", ls_json_text(effect, "effect"), ls_json_text(effect, "subject_id"));
    json_t *earlier = json_object_get(effects, key);
    json_t *events = json_object_get(effect, "events");
    json_integer_set(events, json_integer_value(events) + ls_json_int(earlier, "events"));
    if (earlier && g_strcmp0(ls_json_text(effect, "name"), "") == 0)
        json_object_set(effect, "name", json_object_get(earlier, "name"));
    json_object_set_new(effects, key, effect);
}

json_t *ls_effects_list(json_t *effects)
{
    json_t *list = json_array();
    const char *key;
    json_t *effect;
    json_object_foreach (effects, key, effect)
        json_array_append(list, effect);
    return list;
}

LsDigest ls_effects_digest(const json_t *list)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(free);
    for (size_t i = 0; i < json_array_size(list); i++)
        g_ptr_array_add(lines, json_dumps(json_array_get(list, i), JSON_SORT_KEYS));
    ls_texts_sort(lines);
    g_ptr_array_add(lines, NULL);
    g_autofree char *text = g_strjoinv("\n", (char **)lines->pdata);
    return ls_digest(text, strlen(text));
}
