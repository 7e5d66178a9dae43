#include "services/ingest/supplied.h"

#include "common/id.h"
#include "common/loop.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/link/events.h"

typedef struct {
    LsEvent *cause;
    char *url; /* without credentials: it ends up in the reading copy's links */
    LsDocument document;
    LsSuppliedDone done;
    void *data;
} Supplied;

static LsEvent *make_content(const Supplied *supplied, Ls__ContentFetched *fetched, GError **error)
{
    const LsEvent *cause = supplied->cause;
    LsUuid id = ls_uuid_derive(cause->id, "supplied", NULL);
    fetched->supplied = true;
    fetched->final_url = supplied->url;
    const LsDraft draft = {
        .type = &ls_content_fetched,
        .id = id.text,
        .subject_id = cause->subject_id,
        .source = cause->source,
        .save_only = cause->save_only,
        .correlation_id = cause->correlation_id,
        .causation_id = cause->id,
        .occurred_at = &cause->occurred_at,
        .lane = cause->lane,
    };
    return ls_event_new(&draft, &fetched->base, error);
}

static void on_read(LsReading *result, void *data)
{
    g_autofree Supplied *supplied = data;
    g_autoptr(LsReading) reading = result;
    g_autoptr(GError) error = NULL;
    bool has_page = (reading->outcome == LS_OUTCOME_OK || reading->outcome == LS_OUTCOME_PARTIAL) &&
                    !ls_is_empty(reading->fetched.text_content);
    LsEvent *content = has_page ? make_content(supplied, &reading->fetched, &error) : NULL;
    const char *reason = error ? error->message : ls_text_or(reading->error, "it holds no text");
    supplied->done(content, content ? NULL : reason, supplied->data);
    ls_event_unref(supplied->cause);
    g_free(supplied->url);
}

static void begin_reading(void *data)
{
    Supplied *supplied = data;
    ls_reader_read(&supplied->document, supplied->cause->lane, on_read, supplied);
}

static void read_as(const char *media_type, const LsEvent *cause, const char *html, size_t length,
                    LsSuppliedDone done, void *data)
{
    Supplied *supplied = g_new(Supplied, 1);
    char *url = ls_url_for_public(LS_PAYLOAD(LinkAdded, cause)->url);
    *supplied =
        (Supplied){ ls_event_ref(cause), url, { html, length, url, media_type, "utf-8" }, done, data };
    ls_loop_later(0, begin_reading, supplied);
}

typedef struct {
    LsWrite *write;
    LsEvent *added;
    json_t *html;
    LsHandler then;
} Save;

/* The page goes first, so that no fetcher ever sees the link without it. */
static void commit_save(LsEvent *content, const char *reason, void *data)
{
    g_autofree Save *save = data;
    json_t *receipt = save->then ? NULL : ls_write_receipt(save->added);
    if (receipt && reason)
        json_object_set_new(receipt, "warning", json_sprintf("html: not used, because %s", reason));
    json_decref(save->html);
    ls_write_add(save->write, content);
    ls_write_add(save->write, save->added);
    ls_write_commit(save->write, MHD_HTTP_CREATED, receipt, save->then);
}

bool ls_supplied_save(LsWrite *write, const LsEvent *added, json_t *html, LsHandler then)
{
    Save *save = g_new(Save, 1);
    *save = (Save){ write, ls_event_ref(added), html, then };
    read_as("text/html", added, json_string_value(html), json_string_length(html), commit_save, save);
    return true;
}

void ls_supplied_read_article(const LsEvent *cause, const char *html, size_t length, LsSuppliedDone done,
                              void *data)
{
    read_as(LS_MEDIA_TYPE_ARTICLE, cause, html, length, done, data);
}
