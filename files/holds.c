#include "files/holds.h"

#include "common/error.h"
#include "common/event-files.h"

#include <string.h>

#define ERASING "erasing"
#define NEW "new"
/* Leaves time for a request that was sent just within the limit. */
#define ERASING_LIFE (5 * LS_ERASURE_LIMIT)
#define WAIT_LIMIT (15 * G_TIME_SPAN_SECOND)
#define WAIT_PAUSE (100 * G_TIME_SPAN_MILLISECOND)
#define RELEASING_THREADS 4

typedef struct {
    LsPlace *place;
    LsDigest file;
    LsUuid id;
    gint64 taken_at;
    bool named;
} Hold;

static GMutex lock;
static GQueue holds; /* this process's, the oldest first */

static LsKey marker_key(const char *sha256, const char *ending)
{
    LsKey key;
    g_snprintf(key.text, sizeof key.text, LS_HOLDS_FOLDER "%s.%s", sha256, ending);
    return key;
}

/* When a file's markers were written, by the place's clock; 0 for those that it lacks. */
typedef struct {
    gint64 last_hold;
    gint64 erasing;
} Markers;

static bool note_marker(const LsObject *object, void *data, GError **error)
{
    Markers *markers = data;
    if (g_str_has_suffix(object->key, "." ERASING))
        markers->erasing = object->written_at;
    else if (!g_str_has_suffix(object->key, "." NEW))
        markers->last_hold = MAX(markers->last_hold, object->written_at);
    return true;
}

static bool read_markers(LsPlace *place, const char *sha256, Markers *markers, GError **error)
{
    *markers = (Markers){ 0 };
    return place->list(place, marker_key(sha256, "").text, note_marker, markers, error);
}

static bool await_erasure(LsPlace *place, const char *sha256, GError **error)
{
    for (gint64 deadline = g_get_monotonic_time() + WAIT_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(WAIT_PAUSE)) {
        Markers markers;
        if (!read_markers(place, sha256, &markers, error))
            return false;
        if (markers.erasing == 0 || markers.last_hold - markers.erasing > ERASING_LIFE)
            return true;
    }
    return ls_fail(error, LS_ERROR_TRANSIENT, "a file with the same bytes is still being forgotten");
}

static void drop_expired(void)
{
    while (holds.head && g_get_monotonic_time() - ((Hold *)holds.head->data)->taken_at > LS_HOLD_LIFE)
        g_free(g_queue_pop_head(&holds));
}

bool ls_hold_take(LsPlace *place, const char *sha256, GError **error)
{
    Hold hold = { .place = place, .id = ls_uuid_new(), .taken_at = g_get_monotonic_time() };
    g_strlcpy(hold.file.text, sha256, sizeof hold.file.text);
    LsKey key = marker_key(sha256, hold.id.text);
    if (!place->mark(place, key.text, error))
        return false;
    if (!await_erasure(place, sha256, error)) {
        place->remove(place, key.text, NULL);
        return false;
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    drop_expired();
    g_queue_push_tail(&holds, g_memdup2(&hold, sizeof hold));
    return true;
}

bool ls_hold_note_new(LsPlace *place, const char *sha256, GError **error)
{
    return place->mark(place, marker_key(sha256, NEW).text, error);
}

static void remove_markers(void *data, void *unused)
{
    g_autofree Hold *hold = data;
    if (hold->named)
        hold->place->remove(hold->place, marker_key(hold->file.text, NEW).text, NULL);
    hold->place->remove(hold->place, marker_key(hold->file.text, hold->id.text).text, NULL);
}

static int compare_file(const void *hold, const void *sha256)
{
    return strcmp(((const Hold *)hold)->file.text, sha256);
}

/* Holds on one file stand for each other. The oldest goes, so that those left last longest. */
void ls_hold_release(const char *sha256, bool named)
{
    static GThreadPool *pool;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    GList *found = g_queue_find_custom(&holds, sha256, compare_file);
    if (!found)
        return;
    Hold *hold = found->data;
    g_queue_delete_link(&holds, found);
    hold->named = named;
    if (!pool)
        pool = g_thread_pool_new(remove_markers, NULL, RELEASING_THREADS, FALSE, NULL);
    g_thread_pool_push(pool, hold, NULL);
}

bool ls_erasure_begin(LsPlace *place, const char *sha256, bool *held, GError **error)
{
    Markers markers;
    if (!place->mark(place, marker_key(sha256, ERASING).text, error) ||
        !read_markers(place, sha256, &markers, error))
        return false;
    *held = markers.last_hold != 0 && markers.erasing - markers.last_hold < LS_HOLD_LIFE;
    return true;
}

bool ls_erasure_end(LsPlace *place, const char *sha256, GError **error)
{
    return place->remove(place, marker_key(sha256, ERASING).text, error);
}

typedef struct {
    LsPlace *place;
    gint64 now;
    LsUnnamedFile unnamed;
    void *data;
} Sweep;

static bool sweep_object(const LsObject *object, void *data, GError **error)
{
    const Sweep *sweep = data;
    if (sweep->now - object->written_at < G_TIME_SPAN_DAY)
        return true;
    g_autofree char *name = g_path_get_basename(object->key);
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    bool is_marker = ls_is_sha256(parts[0]) && parts[1];
    if (!is_marker && !g_str_has_prefix(object->key, LS_SPOOL_FOLDER LS_SPOOL_PREFIX))
        return true;
    if (is_marker && g_str_equal(parts[1], NEW) &&
        !sweep->unnamed(parts[0], object->written_at, sweep->data, error))
        return false;
    return sweep->place->remove(sweep->place, object->key, error);
}

bool ls_holds_sweep(LsPlace *place, gint64 now, LsUnnamedFile unnamed, void *data, GError **error)
{
    Sweep sweep = { place, now, unnamed, data };
    return place->list(place, LS_HOLDS_FOLDER, sweep_object, &sweep, error) &&
           place->list(place, LS_SPOOL_FOLDER, sweep_object, &sweep, error);
}
