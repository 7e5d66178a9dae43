#include "services/fetcher/peek.h"

#include "common/json.h"
#include "common/peek.h"
#include "common/url.h"
#include "services/fetcher/fetch.h"

/* A look goes on after its asker has given up, so slow sites must not be able to pile them up. */
#define MAX_UNDER_WAY 16

typedef struct {
    LsCall *call;
    char *url;
    LsLink link;
} Peek;

static guint under_way;

static void report(const LsFetchResult *result, void *data)
{
    g_autofree Peek *peek = data;
    const Ls__ContentFetched *page = &result->reading->fetched;
    ls_call_answer(peek->call,
                   json_pack("{s:s*, s:s*}", "title", page->title, "description", page->description));
    g_free(peek->link.url_norm);
    g_free(peek->url);
    under_way--;
}

static void look(LsCall *call, const json_t *request, void *unused)
{
    const char *url = ls_json_text(request, "url");
    char *url_norm = url && under_way < MAX_UNDER_WAY ? ls_url_normalize(url, NULL) : NULL;
    if (!url_norm) {
        ls_call_answer(call, json_object());
        return;
    }
    Peek *peek = g_new(Peek, 1);
    *peek = (Peek){ call, g_strdup(url), { .url_norm = url_norm } };
    peek->link.url = peek->url;
    under_way++;
    ls_fetch(&peek->link, LS_LANE_LIVE, NULL, report, peek);
}

void ls_peek_serve(LsStream *stream)
{
    ls_stream_serve_later(stream, LS_PEEK_SUBJECT, look, NULL);
}
