#include "query/search/searcher.h"

#include "common/error.h"

#define ANSWER_LIMIT (LS_SEARCH_PATIENCE + 3 * G_TIME_SPAN_SECOND)

/* A searcher that is stuck must not take up all the threads that plain lists need too. */
#define MOST_KEPT_WAITING 4
#define STUCK_AFTER G_TIME_SPAN_SECOND

static LsStream *connection;
static GMutex lock; /* of the next three */
static GCond left;
static int waiting;
static gint64 silent_since;

void ls_searcher_use(LsStream *stream)
{
    connection = stream;
}

/* Waits for one of the few places, for as long as answers keep coming. */
static bool take_place(void)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    while (waiting == MOST_KEPT_WAITING && g_get_monotonic_time() < silent_since + STUCK_AFTER)
        g_cond_wait_until(&left, &lock, silent_since + STUCK_AFTER);
    if (waiting == MOST_KEPT_WAITING)
        return false;
    if (waiting++ == 0)
        silent_since = g_get_monotonic_time();
    return true;
}

static void leave_place(void)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    waiting--;
    silent_since = g_get_monotonic_time();
    g_cond_signal(&left);
}

json_t *ls_searcher_ask(const LsTerm *term, json_t *request, GError **error)
{
    g_autoptr(json_t) owned = request;
    json_object_set_new(request, "term", ls_term_to_json(term));
    g_autoptr(GError) failure = NULL;
    json_t *answer = NULL;
    if (take_place()) {
        answer = ls_stream_request(connection, LS_SEARCH_SUBJECT, request, ANSWER_LIMIT, &failure);
        leave_place();
    }
    if (answer)
        return answer;
    if (failure && !g_str_has_prefix(failure->message, "NATS:"))
        ls_fail(error, LS_ERROR_TRANSIENT, "%s", failure->message);
    else
        ls_fail(error, LS_ERROR_TRANSIENT, "no searcher is answering, so words cannot be searched for now");
    return NULL;
}
