#include "query/search/searcher.h"

#include "common/error.h"

#include <stdatomic.h>

#define ANSWER_LIMIT (LS_SEARCH_PATIENCE + 3 * G_TIME_SPAN_SECOND)

/* A searcher that is stuck must not take up all the threads that plain lists need too. */
#define MOST_KEPT_WAITING 4
#define STUCK_AFTER G_TIME_SPAN_SECOND

static LsStream *stream;
static atomic_int waiting;
static _Atomic gint64 silent_since;

void ls_searcher_use(LsStream *given)
{
    stream = given;
}

json_t *ls_searcher_ask(const LsTerm *term, json_t *request, GError **error)
{
    g_autoptr(json_t) owned = request;
    json_object_set_new(request, "term", ls_term_to_json(term));
    int others = atomic_fetch_add(&waiting, 1);
    if (others == 0)
        silent_since = g_get_monotonic_time();
    g_autoptr(GError) failure = NULL;
    json_t *answer = others < MOST_KEPT_WAITING || g_get_monotonic_time() - silent_since < STUCK_AFTER
                         ? ls_stream_request(stream, LS_SEARCH_SUBJECT, request, ANSWER_LIMIT, &failure)
                         : NULL;
    waiting--;
    if (answer)
        silent_since = g_get_monotonic_time();
    else if (failure && !g_str_has_prefix(failure->message, "NATS:"))
        ls_fail(error, LS_ERROR_TRANSIENT, "%s", failure->message);
    else
        ls_fail(error, LS_ERROR_TRANSIENT, "no searcher is answering, so words cannot be searched for now");
    return answer;
}
