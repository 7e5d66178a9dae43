#include "commands/supplied.h"

#include "common/id.h"
#include "common/loop.h"
#include "common/text.h"
#include "common/url.h"
#include "reader/source.h"
#include "subjects/link/events.h"

typedef struct {
    LsEvent *cause;
    char *url; /* without credentials: it ends up in the reading copy's links */
    LsDocument document;
    LsSuppliedDone done;
    void *data;
    LsReading *reading;
    LsSources *sources;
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

static bool has_page(const LsReading *reading)
{
    return reading->outcome <= LS_OUTCOME_PARTIAL && !ls_is_empty(reading->fetched.text_content);
}

static void finish(void *data)
{
    g_autofree Supplied *supplied = data;
    g_autoptr(LsReading) reading = supplied->reading;
    g_autoptr(GError) error = NULL;
    LsEvent *content = has_page(reading) ? make_content(supplied, &reading->fetched, &error) : NULL;
    const char *reason = error ? error->message : ls_text_or(reading->error, "it holds no text");
    supplied->done(content, content ? NULL : reason, supplied->data);
    ls_sources_free(supplied->sources);
    ls_event_unref(supplied->cause);
    g_free(supplied->url);
}

static void on_read(LsReading *reading, void *data)
{
    Supplied *supplied = data;
    supplied->reading = reading;
    if (has_page(reading))
        ls_sources_store(supplied->sources, &reading->fetched, finish, supplied);
    else
        finish(supplied);
}

static void begin_reading(void *data)
{
    Supplied *supplied = data;
    supplied->sources = ls_sources_new(supplied->cause->lane);
    /* The copy of an article has all that its markup had. */
    if (!g_str_equal(supplied->document.media_type, LS_MEDIA_TYPE_ARTICLE))
        ls_sources_add(supplied->sources, &supplied->document, false);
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

void ls_supplied_read_page(const LsEvent *cause, const char *html, size_t length, LsSuppliedDone done,
                           void *data)
{
    read_as("text/html", cause, html, length, done, data);
}

void ls_supplied_read_article(const LsEvent *cause, const char *html, size_t length, LsSuppliedDone done,
                              void *data)
{
    read_as(LS_MEDIA_TYPE_ARTICLE, cause, html, length, done, data);
}
