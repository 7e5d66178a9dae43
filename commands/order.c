#include "commands/order.h"

#include "common/announce.h"
#include "subjects/annotation/events.h"
#include "subjects/kind.h"
#include "subjects/link/events.h"
#include "subjects/link/saves.h"
#include "subjects/rule/events.h"
#include "subjects/tags/events.h"

#include <string.h>

#define NOTICE_SUBJECT "lifestream.stamped"
#define ALL_LINKS "*"
#define LEDGER_PATIENCE G_TIME_SPAN_SECOND
#define EXPIRY_CHECK_MS 100

/* How long the ledger may take to get what was answered 202. */
#define UNCONFIRMED_TIME (10 * G_TIME_SPAN_MINUTE)

/* The latest stamp of one subject. */
typedef struct {
    char *subject;
    gint64 since; /* a series has no end, so only the part of it that is written to is looked at */
    gint64 until;
    gint64 latest;
    char subject_id[];
} Floor;

typedef struct {
    GPtrArray *events;
    void (*done)(const GError *error, void *data);
    void *data;
    gint64 deadline;
} Pending;

static struct {
    LsService *service;
    GMutex lock;
    gint64 latest_written; /* by any writer, as the next */
    gint64 latest_unconfirmed;
    gint64 unconfirmed_until;
    GQueue waiting;
    GQueue asked;
    bool ask_scheduled;
    bool ledger_hangs;
    bool expiry_running;
} order;

/* Floors */

static void free_floor(void *data)
{
    g_autofree Floor *floor = data;
    g_free(floor->subject);
}

static GHashTable *floors_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_floor);
}

static Floor *floor_of(GHashTable *floors, const char *subject, const char *subject_id)
{
    Floor *floor = g_hash_table_lookup(floors, subject_id);
    if (!floor) {
        size_t size = strlen(subject_id) + 1;
        floor = g_malloc(sizeof *floor + size);
        *floor = (Floor){ g_strdup(subject), G_MAXINT64, LS_TIME_NONE, LS_TIME_NONE };
        g_hash_table_insert(floors, memcpy(floor->subject_id, subject_id, size), floor);
    }
    return floor;
}

static Floor *whole_floor_of(GHashTable *floors, const char *subject, const char *subject_id)
{
    Floor *floor = floor_of(floors, subject, subject_id);
    floor->since = LS_TIME_NONE;
    floor->until = G_MAXINT64;
    return floor;
}

static Floor *own_floor(GHashTable *floors, const LsEvent *event)
{
    const LsKind *kind = ls_kind_find(event->subject);
    bool is_measurement = kind && kind->series && event->type->subject;
    if (!is_measurement && event->type != &ls_undeclared)
        return whole_floor_of(floors, event->subject, event->subject_id);
    Floor *floor = floor_of(floors, event->subject, event->subject_id);
    floor->since = MIN(floor->since, event->occurred_at);
    floor->until = MAX(floor->until, event->occurred_at);
    return floor;
}

static bool names_tags(const LsEvent *event)
{
    return (ls_is_save(event) && ls_save_of(event).n_tags > 0) ||
           (event->type == &ls_link_edited &&
            LS_PAYLOAD(LinkEdited, event)->n_add_tags + LS_PAYLOAD(LinkEdited, event)->n_remove_tags > 0);
}

/* The other subject that @event must come after, or NULL. */
static Floor *other_floor(GHashTable *floors, const LsEvent *event)
{
    if (names_tags(event))
        return whole_floor_of(floors, "tags", LS_TAGS_SUBJECT_ID);
    if (g_str_equal(event->subject_id, LS_TAGS_SUBJECT_ID) || event->type == &ls_rule_set)
        return whole_floor_of(floors, "link", ALL_LINKS);
    if (event->type == &ls_annotation_added)
        return whole_floor_of(floors, "link", LS_PAYLOAD(AnnotationAdded, event)->link_subject_id);
    return NULL;
}

static void want_floors(GHashTable *floors, const GPtrArray *events)
{
    for (guint i = 0; i < events->len; i++) {
        own_floor(floors, events->pdata[i]);
        other_floor(floors, events->pdata[i]);
    }
}

static char *bound_text(gint64 time)
{
    return g_strdup(time == LS_TIME_NONE ? "-infinity"
                    : time == G_MAXINT64 ? "infinity"
                                         : ls_time_format(time).text);
}

static bool load_floors(LsDb *db, GHashTable *floors, GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GPtrArray) sinces = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) untils = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, floors);
    for (Floor *floor; g_hash_table_iter_next(&each, NULL, (void **)&floor);) {
        g_ptr_array_add(subjects, floor->subject);
        g_ptr_array_add(ids, floor->subject_id);
        g_ptr_array_add(sinces, bound_text(floor->since));
        g_ptr_array_add(untils, bound_text(floor->until));
    }
    g_autofree char *subject_array = ls_db_list(subjects);
    g_autofree char *id_array = ls_db_list(ids);
    g_autofree char *since_array = ls_db_list(sinces);
    g_autofree char *until_array = ls_db_list(untils);
    g_autoptr(PGresult) rows = ls_db_run(db, "commands/sql/latest-stamps",
                                         LS_PARAMS(subject_array, id_array, since_array, until_array), error);
    for (int row = 0; row < PQntuples(rows); row++)
        ((Floor *)g_hash_table_lookup(floors, ids->pdata[row]))->latest = ls_db_time(rows, row, 0);
    return rows != NULL;
}

/* Stamping */

static gint64 beyond_the_ledger(bool ledger_answered)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&order.lock);
    if (g_get_monotonic_time() > order.unconfirmed_until)
        order.latest_unconfirmed = 0;
    return ledger_answered ? order.latest_unconfirmed : order.latest_written;
}

static int compare_stamps(const void *left, const void *right)
{
    gint64 a = (**(LsEvent * *const *)left)->received_at;
    gint64 b = (**(LsEvent * *const *)right)->received_at;
    return (a > b) - (a < b);
}

/* The events keep their order among themselves, which need not be the one that they travel in. */
static bool restamp(GPtrArray *events, GHashTable *floors, bool ledger_answered, GError **error)
{
    gint64 earliest = beyond_the_ledger(ledger_answered);
    g_autoptr(GPtrArray) slots = g_ptr_array_sized_new(events->len);
    for (guint i = 0; i < events->len; i++)
        g_ptr_array_add(slots, &events->pdata[i]);
    g_ptr_array_sort(slots, compare_stamps);

    Floor *all_links = g_hash_table_lookup(floors, ALL_LINKS);
    for (guint i = 0; i < slots->len; i++) {
        LsEvent **slot = slots->pdata[i];
        Floor *own = own_floor(floors, *slot);
        const Floor *other = other_floor(floors, *slot);
        gint64 latest = MAX(MAX(earliest, own->latest), other ? other->latest : LS_TIME_NONE);
        if ((*slot)->received_at <= latest) {
            LsEvent *later = ls_event_restamp(*slot, latest + 1, error);
            if (!later)
                return false;
            ls_event_unref(*slot);
            *slot = later;
        }
        own->latest = (*slot)->received_at;
        if (all_links && names_tags(*slot))
            all_links->latest = MAX(all_links->latest, own->latest);
    }
    return true;
}

bool ls_order_stamp(LsDb *db, GPtrArray *events, GError **error)
{
    g_autoptr(GHashTable) floors = floors_new();
    want_floors(floors, events);
    return load_floors(db, floors, error) && restamp(events, floors, true, error);
}

/* Without blocking: all the writes that are waiting are looked up at once. */

/* Takes @pending. Without @floors, the ledger has not answered. */
static void finish(Pending *pending, GHashTable *floors)
{
    g_autoptr(GHashTable) unknown = floors ? NULL : floors_new();
    g_autoptr(GError) error = NULL;
    restamp(pending->events, floors ? floors : unknown, floors != NULL, &error);
    pending->done(error, pending->data);
    g_free(pending);
}

static void ask_ledger(LsDb *db, void *unused)
{
    g_autoptr(GHashTable) floors = floors_new();
    g_mutex_lock(&order.lock);
    order.ask_scheduled = false;
    order.asked = order.waiting;
    g_queue_init(&order.waiting);
    for (GList *each = order.asked.head; each; each = each->next)
        want_floors(floors, ((Pending *)each->data)->events);
    g_mutex_unlock(&order.lock);

    bool answered = db && load_floors(db, floors, NULL);

    g_mutex_lock(&order.lock);
    GQueue asked = order.asked;
    g_queue_init(&order.asked);
    order.ledger_hangs = false;
    g_mutex_unlock(&order.lock);
    for (Pending *pending; (pending = g_queue_pop_head(&asked));)
        finish(pending, answered ? floors : NULL);
}

static void take_late(GQueue *queue, GQueue *late)
{
    while (queue->head && ((Pending *)queue->head->data)->deadline <= g_get_monotonic_time())
        g_queue_push_tail(late, g_queue_pop_head(queue));
}

static gboolean expire(void *unused)
{
    GQueue late = G_QUEUE_INIT;
    g_mutex_lock(&order.lock);
    take_late(&order.asked, &late);
    take_late(&order.waiting, &late);
    order.ledger_hangs |= late.length > 0;
    bool goes_on = order.expiry_running = order.asked.length + order.waiting.length > 0;
    g_mutex_unlock(&order.lock);
    for (Pending *pending; (pending = g_queue_pop_head(&late));)
        finish(pending, NULL);
    return goes_on;
}

void ls_order_stamp_later(GPtrArray *events, void (*done)(const GError *error, void *data), void *data)
{
    Pending *pending = g_new(Pending, 1);
    *pending = (Pending){ events, done, data, g_get_monotonic_time() + LEDGER_PATIENCE };
    g_mutex_lock(&order.lock);
    bool waits = !order.ledger_hangs && events->len > 0;
    if (waits) {
        g_queue_push_tail(&order.waiting, pending);
        if (!order.ask_scheduled)
            ls_ledger_watch_lend(ls_service_watch(order.service), ask_ledger, NULL);
        if (!order.expiry_running)
            g_timeout_add(EXPIRY_CHECK_MS, expire, NULL);
        order.ask_scheduled = order.expiry_running = true;
    }
    g_mutex_unlock(&order.lock);
    if (!waits)
        finish(pending, NULL);
}

/* What the writers tell each other: a stamp, and "?" after it unless the ledger has its event. */

static void hear(const char *notice)
{
    char *rest;
    gint64 stamp = g_ascii_strtoll(notice, &rest, 10);
    if (!ls_time_in_range(stamp))
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&order.lock);
    order.latest_written = MAX(order.latest_written, stamp);
    if (*rest == '?' && stamp > order.latest_unconfirmed) {
        order.latest_unconfirmed = stamp;
        order.unconfirmed_until = g_get_monotonic_time() + UNCONFIRMED_TIME;
    }
}

void ls_order_note_written(const GPtrArray *events, bool confirmed)
{
    gint64 latest = 0;
    for (guint i = 0; i < events->len; i++)
        latest = MAX(latest, ((const LsEvent *)events->pdata[i])->received_at);
    char notice[32];
    g_snprintf(notice, sizeof notice, "%" G_GINT64_FORMAT "%s", latest, confirmed ? "" : "?");
    hear(notice);
    ls_stream_announce(ls_service_stream(order.service), NOTICE_SUBJECT, notice, !confirmed);
}

void ls_order_start(LsService *service)
{
    order.service = service;
    ls_service_watch(service);
    ls_stream_listen(ls_service_stream(service), NOTICE_SUBJECT, hear);
}
