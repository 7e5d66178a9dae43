#include "reader/calendar/times.h"

#include <string.h>
#include <time.h>
#include <unicode/ucal.h>

/* Outlook's "no date" is in 4501, and libical would work out a zone's changes for every year until then. */
#define LAST_YEAR_OF_CHANGES 2200
#define FIRST_WALL (-62104060800) /* the year 2 */
#define LAST_WALL 253370764799    /* the end of 9998 */
/* Zones lie from 11 hours behind UTC to 13 ahead, but for a few islands. */
#define FURTHEST_AHEAD (13 * LS_ICAL_HOUR)

/* UTC has neither. */
struct LsIcalZone {
    GTimeZone *known;
    icaltimezone *embedded;
};

struct LsIcalZones {
    icalcomponent *calendar;
    GHashTable *by_name; /* NULL for a name that means nothing */
    const LsIcalZone *home;
    bool lacked_one;
};

static const LsIcalZone utc;

/* GLib would also take a path, or a POSIX rule in which "GMT+1" lies west of Greenwich. */
static GTimeZone *find_in_database(const char *name)
{
    return g_regex_match_simple("^(UTC|GMT|[A-Z][A-Za-z]+(/[A-Z][\\w+-]+){1,2})$", name, G_REGEX_RAW, 0)
               ? g_time_zone_new_identifier(name)
               : NULL;
}

static GTimeZone *find_by_windows_name(const char *name)
{
    g_autofree UChar *wide = g_utf8_to_utf16(name, -1, NULL, NULL, NULL);
    UChar found[64] = { 0 };
    UErrorCode status = U_ZERO_ERROR;
    int length =
        wide ? ucal_getTimeZoneIDForWindowsID(wide, -1, NULL, found, G_N_ELEMENTS(found), &status) : 0;
    g_autofree char *id = U_SUCCESS(status) ? g_utf16_to_utf8(found, length, NULL, NULL, NULL) : NULL;
    return id ? find_in_database(id) : NULL;
}

/* As in "/mozilla.org/20070129_1/Europe/Berlin". */
static GTimeZone *find_after_prefix(const char *name)
{
    GTimeZone *zone = NULL;
    for (const char *slash = strchr(name, '/'); slash && !zone; slash = strchr(slash + 1, '/'))
        zone = find_in_database(slash + 1);
    return zone;
}

/* libical follows a zone's rules without any limit. */
static bool changes_yearly(icalcomponent *observance)
{
    for (icalproperty *property = icalcomponent_get_first_property(observance, ICAL_RRULE_PROPERTY); property;
         property = icalcomponent_get_next_property(observance, ICAL_RRULE_PROPERTY)) {
        struct icalrecurrencetype rule = icalproperty_get_rrule(property);
        if (rule.freq != ICAL_YEARLY_RECURRENCE || rule.by_hour[1] != ICAL_RECURRENCE_ARRAY_MAX ||
            rule.by_minute[1] != ICAL_RECURRENCE_ARRAY_MAX || rule.by_second[1] != ICAL_RECURRENCE_ARRAY_MAX)
            return false;
    }
    return true;
}

static icaltimezone *find_embedded(icalcomponent *calendar, const char *name)
{
    icaltimezone *zone = icalcomponent_get_timezone(calendar, name);
    icalcomponent *definition = zone ? icaltimezone_get_component(zone) : NULL;
    icalcomponent *observance =
        definition ? icalcomponent_get_first_component(definition, ICAL_ANY_COMPONENT) : NULL;
    if (!observance)
        return NULL;
    for (; observance; observance = icalcomponent_get_next_component(definition, ICAL_ANY_COMPONENT))
        if (!changes_yearly(observance))
            return NULL;
    return zone;
}

/* The system's database comes first: what servers embed has only this year's rules. */
static LsIcalZone *find_zone(icalcomponent *calendar, const char *name)
{
    LsIcalZone zone = { find_in_database(name) };
    if (!zone.known)
        zone.embedded = find_embedded(calendar, name);
    if (!zone.known && !zone.embedded)
        zone.known = find_by_windows_name(name);
    if (!zone.known && !zone.embedded)
        zone.known = find_after_prefix(name);
    return zone.known || zone.embedded ? g_memdup2(&zone, sizeof zone) : NULL;
}

static void free_zone(void *data)
{
    g_autofree LsIcalZone *zone = data;
    if (zone && zone->known)
        g_time_zone_unref(zone->known);
}

static const LsIcalZone *zone_named(LsIcalZones *zones, const char *name)
{
    if (!g_hash_table_contains(zones->by_name, name))
        g_hash_table_insert(zones->by_name, g_strdup(name), find_zone(zones->calendar, name));
    return g_hash_table_lookup(zones->by_name, name);
}

LsIcalZones *ls_ical_zones_new(icalcomponent *calendar, const char *home)
{
    LsIcalZones *zones = g_new(LsIcalZones, 1);
    *zones = (LsIcalZones){ calendar, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_zone) };
    zones->home = home ? zone_named(zones, home) : NULL;
    return zones;
}

void ls_ical_zones_free(LsIcalZones *zones)
{
    g_hash_table_unref(zones->by_name);
    g_free(zones);
}

bool ls_ical_zones_lacked_one(const LsIcalZones *zones)
{
    return zones->lacked_one;
}

gint64 ls_ical_wall(struct icaltimetype value)
{
    struct tm parts = { .tm_year = value.year - 1900, .tm_mon = value.month - 1, .tm_mday = value.day };
    return timegm(&parts) +
           (value.is_date ? 0 : value.hour * LS_ICAL_HOUR + (gint64)value.minute * 60 + value.second);
}

struct icaltimetype ls_ical_value(gint64 wall, bool is_date)
{
    struct tm parts;
    gmtime_r(&(time_t){ CLAMP(wall, FIRST_WALL, LAST_WALL) }, &parts);
    return (struct icaltimetype){
        parts.tm_year + 1900,       parts.tm_mon + 1,           parts.tm_mday, is_date ? 0 : parts.tm_hour,
        is_date ? 0 : parts.tm_min, is_date ? 0 : parts.tm_sec, is_date
    };
}

static bool exists(struct icaltimetype value)
{
    return value.year > 1 && value.year < 9999 && value.month >= 1 && value.month <= 12 && value.day >= 1 &&
           value.day <= icaltime_days_in_month(value.month, value.year) &&
           (value.is_date ||
            ((guint)value.hour <= 24 && (guint)value.minute < 60 && (guint)value.second <= 60));
}

bool ls_ical_time_read(LsIcalZones *zones, icalproperty *property, struct icaltimetype value,
                       LsIcalTime *time)
{
    if (!exists(value))
        return false;
    *time = (LsIcalTime){ ls_ical_wall(value), .is_date = value.is_date };
    if (value.is_date)
        return true;
    icalparameter *tzid = icalproperty_get_first_parameter(property, ICAL_TZID_PARAMETER);
    const char *name = tzid ? icalparameter_get_tzid(tzid) : NULL;
    time->zone = icaltime_is_utc(value) ? &utc : name ? zone_named(zones, name) : NULL;
    zones->lacked_one |= name && !time->zone;
    if (!time->zone)
        time->zone = zones->home;
    return true;
}

bool ls_ical_time_of(LsIcalZones *zones, icalcomponent *event, icalproperty_kind kind, LsIcalTime *time)
{
    icalproperty *property = icalcomponent_get_first_property(event, kind);
    icalvalue *value = property ? icalproperty_get_value(property) : NULL;
    return value &&
           (icalvalue_isa(value) == ICAL_DATE_VALUE || icalvalue_isa(value) == ICAL_DATETIME_VALUE) &&
           ls_ical_time_read(zones, property, icalvalue_get_datetime(value), time);
}

static gint64 offset_at(const LsIcalZone *zone, gint64 instant)
{
    if (zone->known)
        return g_time_zone_get_offset(zone->known,
                                      g_time_zone_find_interval(zone->known, G_TIME_TYPE_UNIVERSAL, instant));
    struct icaltimetype value = ls_ical_value(instant, false);
    value.year = MIN(value.year, LAST_YEAR_OF_CHANGES);
    return zone->embedded ? icaltimezone_get_utc_offset_of_utc_time(zone->embedded, &value, NULL) : 0;
}

/* A time that the clocks skip or repeat goes by the offset before the change. */
gint64 ls_ical_instant(LsIcalTime time)
{
    if (!time.zone)
        return time.wall;
    gint64 before = offset_at(time.zone, time.wall - LS_ICAL_DAY);
    gint64 after = offset_at(time.zone, time.wall + LS_ICAL_DAY);
    bool has_changed = before != after && offset_at(time.zone, time.wall - before) != before &&
                       offset_at(time.zone, time.wall - after) == after;
    return time.wall - (has_changed ? after : before);
}

gint64 ls_ical_wall_in(LsIcalTime time, const LsIcalZone *zone)
{
    if (!zone || !time.zone || zone == time.zone)
        return time.wall;
    gint64 instant = ls_ical_instant(time);
    return instant + offset_at(zone, instant);
}

gint64 ls_ical_midnight(gint64 wall)
{
    return wall - (wall % LS_ICAL_DAY + LS_ICAL_DAY) % LS_ICAL_DAY;
}

gint64 ls_ical_day_meant(LsIcalTime time)
{
    if (time.zone != &utc)
        return ls_ical_midnight(time.wall);
    bool ends_a_day = (time.wall + 1) % 60 == 0;
    return ls_ical_midnight(time.wall + ends_a_day + FURTHEST_AHEAD) - ends_a_day * LS_ICAL_DAY;
}

LsIcalTimeText ls_ical_format(gint64 instant, LsIcalTime like)
{
    struct icaltimetype value = ls_ical_value(instant, like.is_date);
    LsIcalTimeText out;
    int length = g_snprintf(out.text, sizeof out.text, "%04d-%02d-%02d", value.year, value.month, value.day);
    if (!like.is_date)
        g_snprintf(out.text + length, sizeof out.text - length, "T%02d:%02d:%02d%s", value.hour, value.minute,
                   value.second, like.zone ? "Z" : "");
    return out;
}
