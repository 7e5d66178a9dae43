#include "subjects/calendar/changes.h"

#include "subjects/calendar/events.h"

#include <string.h>

#define ID_DIGITS 16
/* A series whose hour was changed still begins on the same day. */
#define SAME_DAY (12 * G_TIME_SPAN_HOUR)

typedef LsKnownAppointment Known;

typedef struct {
    const LsCalendarNews *news;
    GPtrArray *events;
    LsCalendarTally *tally;
    GPtrArray *matches;   /* for each that is listed, the Known that it is, or NULL */
    GHashTable *unlisted; /* the other Known, by subject id */
    GHashTable *own;      /* the ids that this calendar has had */
    GHashTable *findable; /* the wordings that search finds an occurrence of */
    char *calendar_id;
} Comparison;

static Known *known_at(const LsCalendarNews *news, guint i)
{
    return &g_array_index(news->known->appointments, Known, i);
}

static const LsListed *listed_at(const LsCalendarNews *news, guint i)
{
    return &g_array_index(news->listing->appointments, LsListed, i);
}

static bool is_removed(const Known *known)
{
    return g_str_equal(known->status, LS_APPOINTMENT_REMOVED);
}

/* Matching */

static char *looks_of(const char *title, const char *starts, const char *ends)
{
    return g_strjoin("\n", starts, ends, title, NULL);
}

/* Some feeds make up new UIDs for every download, and a copy of a calendar may have its own. */
static void match_by_looks(Comparison *comparison)
{
    const LsCalendarNews *news = comparison->news;
    g_autoptr(GHashTable) twins =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < news->known->appointments->len; i++) {
        Known *known = known_at(news, i);
        if (is_removed(known) || !g_hash_table_contains(comparison->unlisted, known->subject_id))
            continue;
        g_autofree char *looks = looks_of(known->title, known->starts, known->ends);
        if (!g_hash_table_contains(twins, looks))
            g_hash_table_insert(twins, g_strdup(looks), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(twins, looks), known);
    }
    for (guint i = 0; i < comparison->matches->len; i++) {
        const LsAppointment *listed = &listed_at(news, i)->appointment;
        const Known *match = comparison->matches->pdata[i];
        if (match && !is_removed(match))
            continue;
        g_autofree char *looks = looks_of(listed->title, listed->starts, listed->ends);
        GQueue *alike = g_hash_table_lookup(twins, looks);
        Known *twin = alike ? g_queue_pop_head(alike) : NULL;
        if (twin) {
            comparison->matches->pdata[i] = twin;
            g_hash_table_remove(comparison->unlisted, twin->subject_id);
        }
    }
}

static void match(Comparison *comparison)
{
    const LsCalendarNews *news = comparison->news;
    for (guint i = 0; i < news->known->appointments->len; i++)
        g_hash_table_insert(comparison->unlisted, (char *)known_at(news, i)->subject_id, known_at(news, i));
    for (guint i = 0; i < news->listing->appointments->len; i++) {
        void *known = NULL;
        g_hash_table_steal_extended(comparison->unlisted, listed_at(news, i)->subject_id, NULL, &known);
        g_ptr_array_add(comparison->matches, known);
    }
    match_by_looks(comparison);
}

/* Which calendar this is. Its address may have changed, or it may have come as a file before. */

typedef struct {
    GHashTable *uids;
    GHashTable *shared;
    bool same_name;
} Likeness;

static void free_likeness(void *data)
{
    g_autofree Likeness *likeness = data;
    g_hash_table_unref(likeness->uids);
    g_hash_table_unref(likeness->shared);
}

static GHashTable *measure_likeness(const Comparison *comparison)
{
    GHashTable *calendars = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_likeness);
    for (guint i = 0; i < comparison->news->known->appointments->len; i++) {
        Known *known = known_at(comparison->news, i);
        if (is_removed(known) || !*known->calendar_id)
            continue;
        Likeness *likeness = g_hash_table_lookup(calendars, known->calendar_id);
        if (!likeness) {
            likeness = g_new(Likeness, 1);
            *likeness = (Likeness){ g_hash_table_new(g_str_hash, g_str_equal),
                                    g_hash_table_new(g_str_hash, g_str_equal) };
            g_hash_table_insert(calendars, (char *)known->calendar_id, likeness);
        }
        likeness->same_name |= g_str_equal(known->calendar, comparison->news->listing->name);
        g_hash_table_add(likeness->uids, (char *)known->uid);
        if (!g_hash_table_contains(comparison->unlisted, known->subject_id))
            g_hash_table_add(likeness->shared, (char *)known->uid);
    }
    return calendars;
}

/* A few events in common are invitations that went to both. */
static bool is_same_calendar(const Likeness *likeness, guint listed)
{
    guint known = g_hash_table_size(likeness->uids);
    guint shared = g_hash_table_size(likeness->shared);
    return likeness->same_name ? shared > 0 && 2 * shared >= MIN(known, listed)
                               : 2 * shared > MAX(known, listed);
}

static bool is_of_another_feed(const LsCalendarNews *news, const char *calendar_id)
{
    if (!news->feed_id)
        return g_str_has_prefix(calendar_id, LS_FEED_PREFIX);
    return !g_str_equal(calendar_id, news->feed_id) && g_strv_contains(news->feed_ids, calendar_id);
}

static char *new_file_id(const LsCalendarNews *news)
{
    const char *uid = news->listing->appointments->len > 0 ? listed_at(news, 0)->appointment.uid : "";
    g_autofree char *key = g_strjoin("\n", news->listing->name, uid, NULL);
    return g_strdup_printf("file:%.*s", ID_DIGITS, ls_digest(key, strlen(key)).text);
}

static void identify(Comparison *comparison)
{
    const LsCalendarNews *news = comparison->news;
    g_autoptr(GHashTable) calendars = measure_likeness(comparison);
    const char *id = news->feed_id;
    GHashTableIter each;
    g_hash_table_iter_init(&each, calendars);
    for (void *other, *likeness; g_hash_table_iter_next(&each, &other, &likeness);) {
        if (!is_same_calendar(likeness, g_hash_table_size(news->listing->series)))
            continue;
        if (!is_of_another_feed(news, other))
            g_hash_table_add(comparison->own, other);
        /* What a file adds to a feed's calendar is the feed's to remove. */
        if (!news->feed_id && (!id || g_str_has_prefix(other, LS_FEED_PREFIX)))
            id = other;
    }
    comparison->calendar_id = id ? g_strdup(id) : new_file_id(news);
    if (news->feed_id)
        g_hash_table_add(comparison->own, comparison->calendar_id);
}

/* Events */

static bool add_event(Comparison *comparison, const LsEventType *type, LsAppointment *appointment,
                      const Known *known, GError **error)
{
    const LsCalendarNews *news = comparison->news;
    LsMoment start;
    ls_moment_parse(appointment->starts, &start);
    gint64 occurred_at = ls_moment_in(start, news->zone);
    LsDraft draft = news->draft;
    draft.type = type;
    draft.occurred_at = &occurred_at;
    draft.received_at = ls_time_stamp();
    appointment->calendar = (char *)news->listing->name;
    appointment->calendar_id = comparison->calendar_id;
    if (known) {
        draft.subject_id = known->subject_id;
        draft.received_at = MAX(draft.received_at, known->received_at + 1);
        appointment->uid = (char *)known->uid;
        appointment->occurrence = (char *)known->occurrence;
    }
    LsEvent *event = ls_event_new(&draft, &appointment->base, error);
    if (event)
        g_ptr_array_add(comparison->events, event);
    return event != NULL;
}

static bool add_removal(Comparison *comparison, const Known *known, GError **error)
{
    LsAppointment gone = LS__APPOINTMENT_SCHEDULED__INIT;
    gone.title = (char *)known->title;
    gone.starts = (char *)known->starts;
    gone.ends = (char *)known->ends;
    comparison->tally->removed++;
    return add_event(comparison, &ls_appointment_removed, &gone, known, error);
}

/* True if no occurrence with that wording was findable before. */
static bool make_findable(Comparison *comparison, const char *uid, const char *digest)
{
    return g_hash_table_add(comparison->findable, g_strconcat(digest, uid, NULL));
}

/* From when on the feed evidently lists all that it has. Recurring events do not tell: a feed that drops the
 * past keeps them whole while they last. */
static gint64 complete_since(const LsCalendarNews *news)
{
    gint64 since = news->now;
    for (guint i = 0; i < news->listing->appointments->len; i++)
        if (!*listed_at(news, i)->appointment.occurrence)
            since = MIN(since, listed_at(news, i)->end.time);
    return since;
}

static bool was_deleted(const Comparison *comparison, const Known *known, gint64 since)
{
    const LsCalendarNews *news = comparison->news;
    const LsSeries *series = g_hash_table_lookup(news->listing->series, known->uid);
    bool recurs = *known->occurrence;
    if (is_of_another_feed(news, known->calendar_id) || (series && series->extent == LS_SERIES_UNREAD) ||
        (recurs && known->starts_at < news->listing->window.since + G_TIME_SPAN_DAY))
        return false;
    if (series && series->extent == LS_SERIES_WHOLE &&
        (!recurs || known->starts_at > series->first - SAME_DAY))
        return true;
    LsMoment start;
    ls_moment_parse(known->starts, &start);
    /* A file may be any part of a calendar, and says nothing of the events that it lacks. */
    return news->feed_id && g_hash_table_contains(comparison->own, known->calendar_id) &&
           (since < news->now ? known->starts_at >= since : ls_moment_in(start, news->zone) > news->now);
}

static bool remove_deleted(Comparison *comparison, GError **error)
{
    gint64 since = complete_since(comparison->news);
    for (guint i = 0; i < comparison->news->known->appointments->len; i++) {
        Known *known = known_at(comparison->news, i);
        if (is_removed(known) || !g_hash_table_contains(comparison->unlisted, known->subject_id))
            continue;
        if (!was_deleted(comparison, known, since)) {
            if (!known->repeated && ls_appointment_is_on(known->status))
                make_findable(comparison, known->uid, known->digest);
            continue;
        }
        if (!add_removal(comparison, known, error))
            return false;
    }
    return true;
}

static bool needs_event(const Comparison *comparison, const LsListed *listed, const Known *known,
                        bool repeated)
{
    const LsCalendarNews *news = comparison->news;
    /* A file may be older than what a feed has said, and two feeds must not take turns for ever. */
    if (is_of_another_feed(news, known->calendar_id))
        return news->feed_id && is_removed(known);
    const LsAppointment *appointment = &listed->appointment;
    bool rehomed = news->feed_id && listed->end.time > news->now &&
                   !(g_str_equal(known->calendar_id, news->feed_id) &&
                     g_str_equal(known->calendar, news->listing->name));
    return rehomed || known->repeated != repeated || !g_str_equal(known->digest, listed->digest) ||
           !g_str_equal(known->starts, appointment->starts) || !g_str_equal(known->ends, appointment->ends) ||
           !g_str_equal(known->status, appointment->status);
}

static bool add_listed(Comparison *comparison, GError **error)
{
    const LsCalendarNews *news = comparison->news;
    for (guint i = 0; i < comparison->matches->len; i++) {
        const LsListed *listed = listed_at(news, i);
        const Known *known = comparison->matches->pdata[i];
        if (!known && g_hash_table_contains(news->known->forgotten, listed->subject_id))
            continue;
        if (news->passed_over &&
            g_hash_table_contains(news->passed_over, known ? known->subject_id : listed->subject_id)) {
            bool has_left =
                known && !is_removed(known) && !g_str_equal(known->starts, listed->appointment.starts);
            if (has_left && !add_removal(comparison, known, error))
                return false;
            continue;
        }
        LsAppointment appointment = listed->appointment;
        bool repeated = ls_appointment_is_on(appointment.status) &&
                        !make_findable(comparison, known ? known->uid : appointment.uid, listed->digest);
        if (known && !needs_event(comparison, listed, known, repeated)) {
            comparison->tally->unchanged++;
            continue;
        }
        ++*(known && !is_removed(known) ? &comparison->tally->changed : &comparison->tally->added);
        if (!add_event(comparison, repeated ? &ls_appointment_repeated : &ls_appointment_scheduled,
                       &appointment, known, error))
            return false;
    }
    return true;
}

bool ls_calendar_changes_add(GPtrArray *events, const LsCalendarNews *news, LsCalendarTally *tally,
                             GError **error)
{
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    g_autoptr(GHashTable) unlisted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) findable = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Comparison comparison = { news, events, tally, matches, unlisted, own, findable };
    *tally = (LsCalendarTally){ 0 };
    match(&comparison);
    identify(&comparison);
    bool added = remove_deleted(&comparison, error) && add_listed(&comparison, error);
    g_free(comparison.calendar_id);
    return added;
}
