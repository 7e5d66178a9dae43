/* Appointments in a day and in a digest. */
#include "common/text.h"
#include "query/days/source.h"
#include "subjects/calendar/appointment.h"

#define SCREEN "/timeline/calendar"
#define DIGEST_ENTRIES 8

/* Points into a row. */
typedef struct {
    const char *subject_id;
    const char *title;
    const char *location;
    gint64 start, end;
    bool all_day;
    bool tentative;
    guint times; /* in a digest, how many have its title */
} Appointment;

static PGresult *load(LsDb *db, const LsPeriod *period, GArray *appointments, GError **error)
{
    PGresult *rows =
        ls_db_run(db, "query/calendar/sql/during", LS_PARAMS(period->since_text, period->until_text), error);
    for (int row = 0; row < PQntuples(rows); row++) {
        bool zoned = ls_db_bool(rows, row, 5);
        Appointment one = { ls_db_text(rows, row, 0),
                            ls_text_or(ls_db_text(rows, row, 1), "An appointment"),
                            ls_text_or(ls_db_text(rows, row, 2), NULL),
                            ls_moment_in((LsMoment){ ls_db_time(rows, row, 3), zoned }, period->zone),
                            ls_moment_in((LsMoment){ ls_db_time(rows, row, 4), zoned }, period->zone),
                            ls_db_bool(rows, row, 6),
                            ls_db_bool(rows, row, 7) };
        if (one.start < period->until && (one.end > period->since || one.start >= period->since))
            g_array_append_val(appointments, one);
    }
    return rows;
}

static char *path_of(const Appointment *appointment)
{
    return g_strconcat(SCREEN "?only=", appointment->subject_id, NULL);
}

static gint64 whole_days(GTimeSpan span)
{
    return (span + G_TIME_SPAN_DAY / 2) / G_TIME_SPAN_DAY;
}

static char *detail_of(const Appointment *appointment, const LsPeriod *day)
{
    const char *location = appointment->location;
    gint64 days = whole_days(appointment->end - appointment->start);
    if (!appointment->all_day || days < 2)
        return g_strdup(location);
    return g_strdup_printf("Day %ld of %ld%s%s", whole_days(day->since - appointment->start) + 1, days,
                           location ? " · " : "", ls_text_or(location, ""));
}

/* Nobody attends a birthday or a holiday. */
static const char *verb_for(const Appointment *appointment, const LsPeriod *day, gint64 now)
{
    if (appointment->tentative)
        return "Pencilled in";
    if (MAX(appointment->start, day->since) > now)
        return "Planned";
    if (appointment->all_day)
        return NULL;
    return MIN(appointment->end, day->until) > now ? "Attending" : "Attended";
}

static bool tell(LsDb *db, const LsPeriod *day, json_t *page, GError **error)
{
    g_autoptr(GArray) appointments = g_array_new(false, false, sizeof(Appointment));
    g_autoptr(PGresult) rows = load(db, day, appointments, error);
    for (guint i = 0; i < appointments->len; i++) {
        const Appointment *one = &g_array_index(appointments, Appointment, i);
        g_autofree char *detail = detail_of(one, day);
        g_autofree char *path = path_of(one);
        ls_day_add_item(page, &(LsDayItem){ .kind = LS_APPOINTMENT,
                                            .subject_id = one->subject_id,
                                            .occurred_at = one->start,
                                            .ended_at = one->end > one->start ? one->end : 0,
                                            .all_day = one->all_day,
                                            .icon = "calendar",
                                            .verb = verb_for(one, day, g_get_real_time()),
                                            .title = one->title,
                                            .detail = detail,
                                            .path = path });
    }
    return rows != NULL;
}

/* The longest first, so that routine does not hide a journey. */
static int compare_for_digest(const void *left, const void *right)
{
    const Appointment *a = *(Appointment *const *)left;
    const Appointment *b = *(Appointment *const *)right;
    GTimeSpan longer = (b->end - b->start) - (a->end - a->start);
    return (longer > 0) - (longer < 0);
}

static char *when_in_digest(const Appointment *appointment, const LsPeriod *period)
{
    if (appointment->times > 1)
        return ls_day_amount(appointment->times, "time", "times");
    GDate date = period->first;
    g_date_add_days(&date, ls_period_day_of(period, appointment->start));
    char text[32];
    g_date_strftime(text, sizeof text, "%a %-d %b", &date);
    gint64 days = whole_days(MIN(appointment->end, period->until) - MAX(appointment->start, period->since));
    return days > 1 ? g_strdup_printf("%ld days from %s", days, text) : g_strdup(text);
}

static void add_section(json_t *page, const LsPeriod *period, GArray *appointments, bool planned, gint64 now)
{
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GHashTable) by_title = g_hash_table_new(g_str_hash, g_str_equal);
    guint count = 0;
    for (guint i = 0; i < appointments->len; i++) {
        Appointment *one = &g_array_index(appointments, Appointment, i);
        if ((one->start > now) != planned)
            continue;
        if (!g_hash_table_contains(by_title, one->title)) {
            g_hash_table_insert(by_title, (char *)one->title, one);
            g_ptr_array_add(firsts, one);
        }
        ((Appointment *)g_hash_table_lookup(by_title, one->title))->times++;
        count++;
    }
    if (count == 0)
        return;
    g_autofree char *title = ls_day_amount(count, planned ? "appointment planned" : "appointment",
                                           planned ? "appointments planned" : "appointments");
    g_autofree char *path = g_strdup_printf(SCREEN "?from=%s&to=%s", ls_period_date(period, 0).text,
                                            ls_period_date(period, period->days - 1).text);
    json_t *entries = ls_day_add_section(
        page, &(LsDaySection){ planned ? "planned" : "appointments", "calendar", title, path });
    g_ptr_array_sort(firsts, compare_for_digest);
    for (guint i = 0; i < MIN(firsts->len, DIGEST_ENTRIES); i++) {
        g_autofree char *when = when_in_digest(firsts->pdata[i], period);
        g_autofree char *own_path = path_of(firsts->pdata[i]);
        ls_day_add_entry(entries, ((Appointment *)firsts->pdata[i])->title, when, own_path);
    }
}

static bool digest(LsDb *db, const LsPeriod *period, json_t *page, GError **error)
{
    g_autoptr(GArray) appointments = g_array_new(false, false, sizeof(Appointment));
    g_autoptr(PGresult) rows = load(db, period, appointments, error);
    gint64 now = g_get_real_time();
    add_section(page, period, appointments, false, now);
    add_section(page, period, appointments, true, now);
    return rows != NULL;
}

const LsDaySource ls_calendar_days = { tell, digest, "query/calendar/sql/count", "appointment",
                                       "appointments" };
