#include "commands/save.h"

#include "commands/supplied.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/url.h"
#include "subjects/link/events.h"

typedef struct {
    LsWrite *write;
    LsEvent *added;
    json_t *html;
} Page;

static void free_page(void *data)
{
    g_autofree Page *page = data;
    ls_event_unref(page->added);
    json_decref(page->html);
}

/* The page goes first, so that no fetcher ever sees the link without it. */
static void on_page_read(LsEvent *content, const char *reason, void *data)
{
    Page *page = data;
    if (reason)
        json_object_set_new(ls_write_receipt(page->write), "warning",
                            json_sprintf("html: not used, because %s", reason));
    json_decref(g_steal_pointer(&page->html));
    ls_write_add(page->write, content);
    ls_write_add(page->write, ls_event_ref(page->added));
    ls_write_resume(page->write);
}

static void read_page(void *data)
{
    Page *page = data;
    ls_supplied_read_page(page->added, json_string_value(page->html), json_string_length(page->html),
                          on_page_read, page);
}

static LsEvent *make_save(LsWrite *write, LsDraft draft, const LsSave *save, GError **error)
{
    draft.occurred_at = save->occurred_at ? save->occurred_at : draft.occurred_at;
    draft.source = save->source;
    g_autoptr(LsEvent) event = ls_event_from_payload(&draft, save->payload, error);
    return event && ls_write_allowed(write, event, error) ? g_steal_pointer(&event) : NULL;
}

bool ls_command_save(LsWrite *write, const LsSave *save, GError **error)
{
    if (json_string_length(save->html) > LS_SUPPLIED_MAX_BYTES)
        return ls_fail(error, LS_ERROR_TOO_LARGE, "html: larger than %zu bytes", LS_SUPPLIED_MAX_BYTES);
    g_autoptr(LsEvent) added = make_save(write, ls_write_draft(write, &ls_link_added, NULL), save, error);
    if (!added)
        return false;
    if (!save->html)
        return ls_write_add_only(write, g_steal_pointer(&added));

    Page page = { write, ls_event_ref(added), json_incref(save->html) };
    ls_write_defer(write, read_page, g_memdup2(&page, sizeof page), free_page);
    return ls_write_set_receipt(write, ls_receipt_for(added));
}

/* Takes @key out of @body, which leaves the payload. */
static bool take_text(json_t *body, const char *key, json_t **text, GError **error)
{
    json_t *value = json_object_get(body, key);
    if (value && !json_is_null(value) && !json_is_string(value))
        return ls_fail(error, LS_ERROR_INVALID, "%s: must be a string", key);
    *text = json_string_length(value) > 0 ? json_incref(value) : NULL;
    json_object_del(body, key);
    return true;
}

static bool find_url(json_t *body, GError **error)
{
    g_autoptr(json_t) given = NULL;
    if (!take_text(body, "url", &given, error))
        return false;
    if (!given)
        return ls_fail(error, LS_ERROR_INVALID, "url: missing");
    g_autofree char *url = ls_url_from_text(json_string_value(given), error);
    g_prefix_error(error, "url: ");
    return url && json_object_set_new(body, "url", json_string(url)) == 0;
}

/* What an object may say of the envelope. */
typedef struct {
    json_t *source;
    json_t *occurred_text;
    gint64 occurred_at;
} Origin;

static void clear_origin(Origin *origin)
{
    json_decref(origin->source);
    json_decref(origin->occurred_text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Origin, clear_origin)

static bool take_origin(json_t *object, Origin *origin, GError **error)
{
    if (!take_text(object, "occurred_at", &origin->occurred_text, error) ||
        !take_text(object, "source", &origin->source, error))
        return false;
    if (!origin->occurred_text ||
        ls_time_parse(json_string_value(origin->occurred_text), &origin->occurred_at, error))
        return true;
    g_prefix_error(error, "occurred_at: ");
    return false;
}

static LsSave save_from(json_t *payload, const Origin *origin, json_t *html)
{
    return (LsSave){ payload, origin->occurred_text ? &origin->occurred_at : NULL,
                     json_string_value(origin->source), html };
}

bool ls_command_save_object(LsWrite *write, json_t *object, GError **error)
{
    g_autoptr(json_t) html = NULL;
    g_auto(Origin) origin = { 0 };
    if (!take_text(object, "html", &html, error) || !find_url(object, error) ||
        !take_origin(object, &origin, error))
        return false;
    const LsSave save = save_from(object, &origin, html);
    return ls_command_save(write, &save, error);
}

bool ls_command_write_note(LsWrite *write, json_t *object, GError **error)
{
    g_auto(Origin) origin = { 0 };
    if (!take_origin(object, &origin, error))
        return false;
    /* The event's id repeats with the write's key, so asking again names the same note. */
    LsDraft draft = ls_write_draft(write, &ls_link_written, NULL);
    json_object_set_new(object, "note_id", json_string(draft.id));
    const LsSave save = save_from(object, &origin, NULL);
    return ls_write_add_only(write, make_save(write, draft, &save, error));
}
