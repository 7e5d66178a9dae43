#include "reader/calendar/series.h"

#include "common/text.h"
#include "reader/calendar/rule.h"
#include "reader/calendar/wording.h"

/* A VEVENT, with its times read. */
typedef struct {
    icalcomponent *component;
    LsIcalZones *zones;
    LsIcalTime start;
    gint64 days;    /* its length: these go by the clocks, */
    gint64 seconds; /* and these do not */
    bool has_length;
    bool is_change;    /* of one occurrence of another, */
    bool and_future;   /* and of those after it */
    LsIcalTime origin; /* which occurrence */
    int sequence;
    GArray *occurrences;
} Event;

typedef struct {
    gint64 origin; /* on the clocks of the series */
    LsIcalTime start;
    gint64 seconds; /* if it has a length of its own, else -1 */
} Occurrence;

typedef struct {
    LsIcalReading *reading;
    GPtrArray *masters; /* more than one only where a UID was given twice */
    GPtrArray *changes;
    bool recurs;
    const char *problem;
} Series;

#define FOR_EACH_PROPERTY(property, event, kind)                                                        \
    for (icalproperty *property = icalcomponent_get_first_property((event)->component, kind); property; \
         property = icalcomponent_get_next_property((event)->component, kind))

static void free_event(void *data)
{
    g_autofree Event *event = data;
    g_array_unref(event->occurrences);
}

static bool has(const Event *event, icalproperty_kind kind)
{
    return icalcomponent_get_first_property(event->component, kind) != NULL;
}

/* libical drops a property that it cannot parse, and leaves a complaint that names it. */
static bool lost_a_time(const Event *event)
{
    FOR_EACH_PROPERTY (property, event, ICAL_XLICERROR_PROPERTY)
        if (g_regex_match_simple("^Can't parse as \\S+ value in (RRULE|EXRULE|RDATE|EXDATE|RECURRENCE-ID) ",
                                 ls_text_or(icalproperty_get_xlicerror(property), ""), G_REGEX_RAW, 0))
            return true;
    return false;
}

static void read_length(Event *event)
{
    LsIcalTime end;
    icalproperty *duration = icalcomponent_get_first_property(event->component, ICAL_DURATION_PROPERTY);
    if (ls_ical_time_of(event->zones, event->component, ICAL_DTEND_PROPERTY, &end)) {
        LsIcalTime start = event->start;
        event->seconds =
            start.zone && end.zone ? ls_ical_instant(end) - ls_ical_instant(start) : end.wall - start.wall;
        event->has_length = true;
        const char *all_day = ls_ical_extension(event->component, "X-MICROSOFT-CDO-ALLDAYEVENT");
        if (g_strcmp0(all_day, "TRUE") == 0 && !start.is_date) {
            event->start = (LsIcalTime){ ls_ical_day_meant(start), .is_date = true };
            event->seconds = ls_ical_day_meant(end) - event->start.wall;
        }
    } else if (duration) {
        struct icaldurationtype length = icalproperty_get_duration(duration);
        event->days = length.is_neg ? 0 : (gint64)length.weeks * 7 + length.days;
        event->seconds =
            length.is_neg ? 0 : length.hours * LS_ICAL_HOUR + (gint64)length.minutes * 60 + length.seconds;
        event->has_length = true;
    }
}

static Event *read_event(const LsIcalEvent *given)
{
    Event event = { given->component, given->zones,
                    .sequence = icalcomponent_get_sequence(given->component) };
    event.is_change =
        ls_ical_time_of(event.zones, event.component, ICAL_RECURRENCEID_PROPERTY, &event.origin);
    if (event.is_change) {
        icalparameter *range = icalproperty_get_first_parameter(
            icalcomponent_get_first_property(event.component, ICAL_RECURRENCEID_PROPERTY),
            ICAL_RANGE_PARAMETER);
        event.and_future = range && icalparameter_get_range(range) == ICAL_RANGE_THISANDFUTURE;
        event.start = event.origin;
    }
    if (!ls_ical_time_of(event.zones, event.component, ICAL_DTSTART_PROPERTY, &event.start) &&
        !event.is_change)
        return NULL;
    read_length(&event);
    event.occurrences = g_array_new(false, false, sizeof(Occurrence));
    return g_memdup2(&event, sizeof event);
}

/* Of the masters, only the latest revision counts. */
static void add_master(GPtrArray *masters, Event *event)
{
    int latest = masters->len > 0 ? ((Event *)masters->pdata[0])->sequence : G_MININT;
    if (event->sequence > latest)
        g_ptr_array_set_size(masters, 0);
    if (event->sequence >= latest)
        g_ptr_array_add(masters, event);
    else
        free_event(event);
}

static void read_events(Series *series, const GArray *given)
{
    for (guint i = 0; i < given->len; i++) {
        Event *event = read_event(&g_array_index(given, LsIcalEvent, i));
        if (!event || lost_a_time(event))
            series->problem =
                event ? "has a rule or a date that cannot be read" : "has no start that can be read";
        if (event && event->is_change)
            g_ptr_array_add(series->changes, event);
        else if (event)
            add_master(series->masters, event);
    }
    series->recurs = series->changes->len > 0;
    for (guint i = 0; i < series->masters->len; i++) {
        const Event *master = series->masters->pdata[i];
        series->recurs |= has(master, ICAL_RRULE_PROPERTY) || has(master, ICAL_RDATE_PROPERTY) ||
                          master->start.wall != ((Event *)series->masters->pdata[0])->start.wall;
    }
}

/* Occurrences */

/* The wall time in the series that begins at @start which @time refers to. A date keeps the series' hour. */
static gint64 place_in(LsIcalTime start, LsIcalTime time)
{
    if (start.is_date)
        return ls_ical_day_meant(time);
    if (time.is_date)
        return time.wall + start.wall - ls_ical_midnight(start.wall);
    return ls_ical_wall_in(time, start.zone);
}

/* Two wall times are one occurrence if the clocks skipped one of them. */
static gint64 instant_in(LsIcalTime start, gint64 wall)
{
    start.wall = wall;
    return ls_ical_instant(start);
}

static bool add_once(GHashTable *set, gint64 value)
{
    return g_hash_table_add(set, g_memdup2(&value, sizeof value));
}

static void add_occurrence(GArray *occurrences, const Event *master, gint64 wall, gint64 seconds)
{
    Occurrence occurrence = { wall, master->start, seconds };
    occurrence.start.wall = wall;
    g_array_append_val(occurrences, occurrence);
}

static void add_dates(GArray *occurrences, const Event *master)
{
    FOR_EACH_PROPERTY (property, master, ICAL_RDATE_PROPERTY) {
        struct icaldatetimeperiodtype date = icalproperty_get_rdate(property);
        bool is_period = icaltime_is_null_time(date.time);
        LsIcalTime start, end;
        if (!ls_ical_time_read(master->zones, property, is_period ? date.period.start : date.time, &start))
            continue;
        gint64 seconds = !is_period ? -1
                         : ls_ical_time_read(master->zones, property, date.period.end, &end)
                             ? ls_ical_instant(end) - ls_ical_instant(start)
                             : icaldurationtype_as_int(date.period.duration);
        add_occurrence(occurrences, master, place_in(master->start, start), seconds);
    }
}

static int compare_origins(const void *left, const void *right)
{
    gint64 a = ((const Occurrence *)left)->origin;
    gint64 b = ((const Occurrence *)right)->origin;
    return (a > b) - (a < b);
}

static GArray *list_occurrences(Series *series, const Event *master)
{
    LsIcalReading *reading = series->reading;
    GArray *occurrences = g_array_new(false, false, sizeof(Occurrence));
    add_dates(occurrences, master);
    g_autoptr(GArray) walls = g_array_new(false, false, sizeof(gint64));
    if (!has(master, ICAL_RRULE_PROPERTY))
        g_array_append_val(walls, master->start.wall);
    FOR_EACH_PROPERTY (property, master, ICAL_RRULE_PROPERTY)
        if (!series->problem && reading->budget > 0)
            series->problem = ls_ical_rule_expand(
                icalproperty_get_rrule(property), master->start, reading->window.since / G_USEC_PER_SEC,
                reading->window.until / G_USEC_PER_SEC, master->zones, property, walls, &reading->budget);
    for (guint i = 0; !series->problem && i < walls->len; i++)
        add_occurrence(occurrences, master, g_array_index(walls, gint64, i), -1);
    g_array_sort(occurrences, compare_origins);
    return occurrences;
}

static void add_exclusions(const Event *master, GHashTable *taken, GHashTable *days)
{
    FOR_EACH_PROPERTY (property, master, ICAL_EXDATE_PROPERTY) {
        icalvalue *value = icalproperty_get_value(property);
        LsIcalTime time;
        if (!value || !ls_ical_time_read(master->zones, property, icalvalue_get_datetime(value), &time))
            continue;
        if (time.is_date)
            add_once(days, time.wall);
        else
            add_once(taken, instant_in(master->start, place_in(master->start, time)));
    }
}

/* A rule is followed only as far as there are @occurrences to exclude. */
static void add_excluding_rules(Series *series, const Event *master, const GArray *occurrences,
                                GHashTable *taken)
{
    if (occurrences->len == 0)
        return;
    gint64 since = g_array_index(occurrences, Occurrence, 0).origin;
    gint64 until = g_array_index(occurrences, Occurrence, occurrences->len - 1).origin + 1;
    g_autoptr(GArray) walls = g_array_new(false, false, sizeof(gint64));
    FOR_EACH_PROPERTY (property, master, ICAL_EXRULE_PROPERTY)
        if (!series->problem && series->reading->budget > 0)
            series->problem =
                ls_ical_rule_expand(icalproperty_get_exrule(property), master->start, since, until,
                                    master->zones, property, walls, &series->reading->budget);
    for (guint i = 0; i < walls->len; i++)
        add_once(taken, instant_in(master->start, g_array_index(walls, gint64, i)));
}

/* By the occurrence that they change, and for each the latest revision first. */
static int compare_changes(const void *left, const void *right)
{
    const Event *a = *(Event *const *)left;
    const Event *b = *(Event *const *)right;
    if (a->origin.wall != b->origin.wall)
        return a->origin.wall < b->origin.wall ? -1 : 1;
    return (a->sequence < b->sequence) - (a->sequence > b->sequence);
}

static void place_changes(Series *series, const Event *master, GHashTable *taken)
{
    for (guint i = 0; master && i < series->changes->len; i++) {
        Event *change = series->changes->pdata[i];
        gint64 wall = place_in(master->start, change->origin);
        change->origin = master->start;
        change->origin.wall = wall;
        if (!change->has_length && change->start.is_date == master->start.is_date) {
            change->days = master->days;
            change->seconds = master->seconds;
        }
    }
    g_ptr_array_sort(series->changes, compare_changes);
    for (guint i = 0; i < series->changes->len; i++) {
        Event *change = series->changes->pdata[i];
        if (add_once(taken, ls_ical_instant(change->origin)))
            g_array_append_val(change->occurrences, ((Occurrence){ change->origin.wall, change->start, -1 }));
    }
}

/* Gives each occurrence of @master that nothing replaces to the event that words it. */
static void share_out(Series *series, Event *master, GHashTable *taken)
{
    g_autoptr(GHashTable) days = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    add_exclusions(master, taken, days);
    g_autoptr(GArray) occurrences = list_occurrences(series, master);
    add_excluding_rules(series, master, occurrences, taken);
    Event *ruling = master;
    guint passed = 0;
    for (guint i = 0; i < occurrences->len; i++) {
        Occurrence occurrence = g_array_index(occurrences, Occurrence, i);
        for (; passed < series->changes->len; passed++) {
            Event *change = series->changes->pdata[passed];
            if (change->origin.wall > occurrence.origin)
                break;
            ruling = change->and_future && change->occurrences->len > 0 ? change : ruling;
        }
        if (g_hash_table_contains(days, &(gint64){ ls_ical_midnight(occurrence.origin) }) ||
            !add_once(taken, ls_ical_instant(occurrence.start)))
            continue;
        if (ruling != master) {
            occurrence.start = ruling->start;
            occurrence.start.wall += occurrence.origin - ruling->origin.wall;
        }
        g_array_append_val(ruling->occurrences, occurrence);
    }
}

/* Writing */

static gint64 end_of(const Event *event, const Occurrence *occurrence)
{
    LsIcalTime start = occurrence->start;
    bool own = occurrence->seconds >= 0;
    gint64 days = own ? 0 : event->days;
    gint64 seconds = MAX(own ? occurrence->seconds : event->seconds, 0);
    if (start.is_date)
        return start.wall + MAX(days + (seconds + LS_ICAL_DAY - 1) / LS_ICAL_DAY, 1) * LS_ICAL_DAY;
    return instant_in(start, start.wall + days * LS_ICAL_DAY) + seconds;
}

static void write_event(const Series *series, const Event *event, const Event *master,
                        GVariantBuilder *builder)
{
    if (event->occurrences->len == 0)
        return;
    ls_ical_wording_add(builder, event->component, master ? master->component : NULL, series->reading->name);
    g_variant_builder_open(builder, G_VARIANT_TYPE("a(sss)"));
    LsIcalTime form = event->is_change ? event->origin : event->start;
    for (guint i = 0; i < event->occurrences->len; i++) {
        const Occurrence *occurrence = &g_array_index(event->occurrences, Occurrence, i);
        LsIcalTimeText origin = ls_ical_format(instant_in(form, occurrence->origin), form);
        LsIcalTimeText starts = ls_ical_format(ls_ical_instant(occurrence->start), occurrence->start);
        LsIcalTimeText ends = ls_ical_format(end_of(event, occurrence), occurrence->start);
        /* At the very end of time there is no room for an end. */
        if (!occurrence->start.is_date || !g_str_equal(starts.text, ends.text))
            g_variant_builder_add(builder, "(sss)", series->recurs ? origin.text : "", starts.text,
                                  ends.text);
    }
    series->reading->appointments += event->occurrences->len;
    g_variant_builder_close(builder);
    g_variant_builder_close(builder);
}

/* It is named by its date, since warnings reach the log. */
static void warn(const Series *series, const Event *event)
{
    GPtrArray *warnings = series->reading->warnings;
    if (warnings->len < LS_CALENDAR_MAX_WARNINGS)
        g_ptr_array_add(
            warnings,
            g_strdup_printf("an event%s%s %s, and was left out", event ? " of " : "",
                            event ? ls_ical_format(event->start.wall, (LsIcalTime){ .is_date = true }).text
                                  : "",
                            series->problem));
}

GVariant *ls_ical_series(LsIcalReading *reading, const char *uid, const GArray *events)
{
    g_autoptr(GPtrArray) masters = g_ptr_array_new_with_free_func(free_event);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(free_event);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Series series = { reading, masters, changes };
    read_events(&series, events);
    const Event *master = masters->len > 0 ? masters->pdata[0] : NULL;
    place_changes(&series, master, taken);
    for (guint i = 0;
         !series.problem && i < masters->len && g_hash_table_size(taken) <= 2 * LS_CALENDAR_MAX_APPOINTMENTS;
         i++)
        share_out(&series, masters->pdata[i], taken);
    if (series.problem)
        warn(&series, master);

    GVariantBuilder wordings = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" LS_CALENDAR_WORDING));
    for (guint i = 0; !series.problem && i < masters->len; i++)
        write_event(&series, masters->pdata[i], NULL, &wordings);
    for (guint i = 0; !series.problem && i < changes->len; i++)
        write_event(&series, changes->pdata[i], master, &wordings);
    LsSeriesExtent extent = series.problem ? LS_SERIES_UNREAD : master ? LS_SERIES_WHOLE : LS_SERIES_PART;
    return g_variant_new("(sux@a" LS_CALENDAR_WORDING ")", uid, extent,
                         master ? ls_ical_instant(master->start) * G_USEC_PER_SEC : (gint64)0,
                         g_variant_builder_end(&wordings));
}
