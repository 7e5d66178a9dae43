#include "reader/calendar/expand.h"

#include "common/text.h"
#include "reader/calendar/series.h"
#include "reader/calendar/wording.h"

#include <string.h>

#define BUDGET 2000000
#define DATES_PER_LINE 100
#define BEGINNING "BEGIN:VCALENDAR"
#define ENDING "END:VCALENDAR"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(icalcomponent, icalcomponent_free)

typedef struct {
    GPtrArray *zones;   /* of each VCALENDAR */
    GPtrArray *uids;    /* in the order of the text */
    GHashTable *series; /* uid to an array of LsIcalEvent */
    char *name;
} Contents;

static void clear_contents(Contents *contents)
{
    g_ptr_array_unref(contents->zones);
    g_ptr_array_unref(contents->uids);
    g_hash_table_unref(contents->series);
    g_free(contents->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, clear_contents)

static GBytes *pack(const char *problem, const char *name, const GPtrArray *warnings, GVariantBuilder *series)
{
    g_autoptr(GVariant) answer = g_variant_ref_sink(
        g_variant_new("(mss@asa" LS_CALENDAR_SERIES ")", problem, name,
                      g_variant_new_strv(warnings ? (const char *const *)warnings->pdata : NULL,
                                         warnings ? warnings->len : 0),
                      series));
    return g_variant_get_data_as_bytes(answer);
}

static GBytes *refuse(const char *problem)
{
    return pack(problem, "", NULL, NULL);
}

/* An event without a UID, or with one too long to keep, gets one that is the same at every reading. */
static char *uid_of(icalcomponent *event)
{
    g_autofree char *given = ls_ical_text(icalcomponent_get_uid(event), G_MAXINT);
    if (*given && strlen(given) <= LS_CALENDAR_MAX_LINE)
        return g_steal_pointer(&given);
    icalproperty *start = icalcomponent_get_first_property(event, ICAL_DTSTART_PROPERTY);
    g_autofree char *key = *given ? g_strdup(given)
                                  : g_strjoin("\n", ls_text_or(icalcomponent_get_summary(event), ""),
                                              start ? icalproperty_get_value_as_string(start) : NULL, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
}

static char *name_of(icalcomponent *calendar)
{
    icalproperty *name = icalcomponent_get_first_property(calendar, ICAL_NAME_PROPERTY);
    return ls_ical_text(name ? icalproperty_get_name(name) : ls_ical_extension(calendar, "X-WR-CALNAME"),
                        LS_CALENDAR_MAX_LINE);
}

static void gather(Contents *contents, icalcomponent *calendar)
{
    LsIcalZones *zones = ls_ical_zones_new(calendar, ls_ical_extension(calendar, "X-WR-TIMEZONE"));
    g_ptr_array_add(contents->zones, zones);
    if (!contents->name)
        contents->name = name_of(calendar);
    for (icalcomponent *event = icalcomponent_get_first_component(calendar, ICAL_VEVENT_COMPONENT); event;
         event = icalcomponent_get_next_component(calendar, ICAL_VEVENT_COMPONENT)) {
        g_autofree char *uid = uid_of(event);
        GArray *events = g_hash_table_lookup(contents->series, uid);
        if (!events) {
            events = g_array_new(false, false, sizeof(LsIcalEvent));
            g_ptr_array_add(contents->uids, uid);
            g_hash_table_insert(contents->series, g_steal_pointer(&uid), events);
        }
        g_array_append_val(events, ((LsIcalEvent){ event, zones }));
    }
}

static GBytes *expand(const Contents *contents, LsCalendarWindow window)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    LsIcalReading reading = { window, contents->name, warnings, BUDGET };
    g_auto(GVariantBuilder) all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" LS_CALENDAR_SERIES));
    for (guint i = 0; i < contents->uids->len; i++) {
        const char *uid = contents->uids->pdata[i];
        g_variant_builder_add_value(
            &all, ls_ical_series(&reading, uid, g_hash_table_lookup(contents->series, uid)));
        if (reading.appointments > LS_CALENDAR_MAX_APPOINTMENTS)
            return refuse(
                "the calendar has more than " G_STRINGIFY(LS_CALENDAR_MAX_APPOINTMENTS) " appointments");
        if (reading.budget <= 0)
            return refuse("the calendar's rules take more than " G_STRINGIFY(BUDGET) " steps to follow");
    }
    bool lacked_zone = false;
    for (guint i = 0; i < contents->zones->len; i++)
        lacked_zone |= ls_ical_zones_lacked_one(contents->zones->pdata[i]);
    if (lacked_zone)
        g_ptr_array_insert(warnings, 0, g_strdup("times in a zone that nothing defines were read as local"));
    return pack(NULL, contents->name, warnings, &all);
}

/* A calendar that is cut short must not pass for one whose events were deleted. */
static bool is_whole(const char *text)
{
    const char *last = NULL;
    for (const char *found = text; (found = strcasestr(found, "\n" ENDING)); found++)
        last = found;
    return last && !strcasestr(last, "\nBEGIN:");
}

static void add_date_lines(GString *out, const char *line, const char *end)
{
    g_autoptr(GString) unfolded = g_string_new(NULL);
    for (; line < end; line++)
        if (*line == '\n')
            line++;
        else if (*line != '\r')
            g_string_append_c(unfolded, *line);
    const char *colon = strrchr(unfolded->str, ':');
    size_t head = colon ? (size_t)(colon + 1 - unfolded->str) : unfolded->len;
    for (size_t i = 0, dates = 0; i < unfolded->len; i++)
        if (i >= head && unfolded->str[i] == ',' && ++dates % DATES_PER_LINE == 0)
            g_string_append_len(g_string_append_c(out, '\n'), unfolded->str, (gssize)head);
        else
            g_string_append_c(out, unfolded->str[i]);
}

/* libical silently drops what follows the 500th value of a line, and Outlook puts all exclusions on one. */
static icalcomponent *parse(const char *text)
{
    g_autoptr(GString) out = g_string_sized_new(strlen(text));
    while (*text) {
        const char *end = strchrnul(text, '\n');
        while (*end && (end[1] == ' ' || end[1] == '\t'))
            end = strchrnul(end + 1, '\n');
        if (g_str_has_prefix(text, "EXDATE") || g_str_has_prefix(text, "RDATE"))
            add_date_lines(out, text, end);
        else
            g_string_append_len(out, text, end - text);
        g_string_append_c(out, '\n');
        text = *end ? end + 1 : end;
    }
    return icalparser_parse_string(out->str);
}

GBytes *ls_calendar_expand(const char *text, LsCalendarWindow window)
{
    text += g_str_has_prefix(text, LS_BOM) ? strlen(LS_BOM) : 0;
    text += strspn(text, " \t\r\n");
    if (g_str_has_prefix(text, "PK\3\4"))
        return refuse("this is a ZIP: unpack it, and import the .ics files that it holds");
    if (g_ascii_strncasecmp(text, BEGINNING, strlen(BEGINNING)) != 0)
        return refuse("this is not an iCalendar file, which begins with " BEGINNING);
    g_autoptr(icalcomponent) root = is_whole(text) ? parse(text) : NULL;
    if (!root)
        return refuse("the calendar is cut short or damaged");

    g_auto(Contents) contents = {
        g_ptr_array_new_with_free_func((GDestroyNotify)ls_ical_zones_free), g_ptr_array_new(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref)
    };
    if (icalcomponent_isa(root) == ICAL_VCALENDAR_COMPONENT)
        gather(&contents, root);
    else
        for (icalcomponent *calendar = icalcomponent_get_first_component(root, ICAL_VCALENDAR_COMPONENT);
             calendar; calendar = icalcomponent_get_next_component(root, ICAL_VCALENDAR_COMPONENT))
            gather(&contents, calendar);
    return contents.name ? expand(&contents, window) : refuse("the calendar is cut short or damaged");
}
