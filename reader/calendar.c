#include "reader/calendar.h"

#include "common/error.h"
#include "common/text.h"
#include "reader/pool.h"
#include "reader/wire.h"

typedef struct {
    LsListing *listing;
    const char *const *secrets;
} Unpacking;

static char *without_secrets(const char *text, size_t limit, const char *const *secrets)
{
    GString *clean = g_string_new(text);
    for (; secrets && *secrets; secrets++)
        g_string_replace(clean, *secrets, "…", 0);
    g_string_truncate(clean, ls_text_fit(clean->str, limit));
    return g_string_free(clean, false);
}

static char *keep(const Unpacking *unpacking, const char *text, size_t limit)
{
    g_autofree char *clean = without_secrets(text, limit, unpacking->secrets);
    return ls_listing_keep(unpacking->listing, clean);
}

static bool unpack_wording(const Unpacking *unpacking, char *uid, GVariant *wording)
{
    const char *title, *location, *description, *status;
    g_autoptr(GVariantIter) times = NULL;
    g_variant_get(wording, "(&s&s&s&sa(sss))", &title, &location, &description, &status, &times);
    LsAppointment appointment = LS__APPOINTMENT_SCHEDULED__INIT;
    appointment.uid = uid;
    appointment.title = keep(unpacking, title, LS_CALENDAR_MAX_LINE);
    appointment.location = keep(unpacking, location, LS_CALENDAR_MAX_LINE);
    appointment.description = keep(unpacking, description, LS_CALENDAR_MAX_DESCRIPTION);
    const Unpacking plainly = { unpacking->listing };
    appointment.status = keep(&plainly, status, LS_CALENDAR_MAX_LINE);
    for (const char *occurrence, *starts, *ends;
         g_variant_iter_next(times, "(&s&s&s)", &occurrence, &starts, &ends);) {
        appointment.occurrence = keep(&plainly, occurrence, LS_CALENDAR_MAX_LINE);
        appointment.starts = keep(&plainly, starts, LS_CALENDAR_MAX_LINE);
        appointment.ends = keep(&plainly, ends, LS_CALENDAR_MAX_LINE);
        if (unpacking->listing->appointments->len == LS_CALENDAR_MAX_APPOINTMENTS ||
            !ls_listing_add(unpacking->listing, &appointment))
            return false;
    }
    return true;
}

static bool unpack_series(const Unpacking *unpacking, GVariant *series)
{
    const char *given_uid;
    guint32 extent;
    gint64 first;
    g_autoptr(GVariantIter) wordings = NULL;
    g_variant_get(series, "(&suxa" LS_CALENDAR_WORDING ")", &given_uid, &extent, &first, &wordings);
    if (extent > LS_SERIES_UNREAD || !ls_time_in_range(first))
        return false;
    char *uid = keep(unpacking, given_uid, LS_CALENDAR_MAX_LINE);
    ls_listing_add_series(unpacking->listing, uid, (LsSeries){ extent, first });
    for (;;) {
        g_autoptr(GVariant) wording = g_variant_iter_next_value(wordings);
        if (!wording)
            return true;
        if (!unpack_wording(unpacking, uid, wording))
            return false;
    }
}

static LsListing *refuse_answer(GError **error)
{
    ls_fail(error, LS_ERROR_INVALID, "the reader's answer made no sense");
    return NULL;
}

LsListing *ls_calendar_unpack(GBytes *answer, LsCalendarWindow window, const char *const *secrets,
                              GError **error)
{
    g_autoptr(GVariant) value = ls_wire_open(LS_CALENDAR_ANSWER, answer);
    if (!value)
        return refuse_answer(error);
    const char *problem, *name;
    g_autofree const char **warnings = NULL;
    g_autoptr(GVariant) all = NULL;
    g_variant_get(value, "(m&s&s^a&s@a" LS_CALENDAR_SERIES ")", &problem, &name, &warnings, &all);
    if (problem) {
        ls_fail(error, LS_ERROR_INVALID, "%.*s", (int)ls_text_fit(problem, LS_CALENDAR_MAX_LINE), problem);
        return NULL;
    }
    g_autofree char *clean_name = without_secrets(name, LS_CALENDAR_MAX_LINE, secrets);
    g_autoptr(LsListing) listing = ls_listing_new(clean_name, window);
    const Unpacking unpacking = { listing, secrets };
    for (guint i = 0; i < LS_CALENDAR_MAX_WARNINGS && warnings[i]; i++)
        g_ptr_array_add(listing->warnings, keep(&unpacking, warnings[i], LS_CALENDAR_MAX_LINE));
    for (size_t i = 0; i < g_variant_n_children(all); i++) {
        g_autoptr(GVariant) series = g_variant_get_child_value(all, i);
        if (!unpack_series(&unpacking, series))
            return refuse_answer(error);
    }
    return g_steal_pointer(&listing);
}

LsListing *ls_calendar_read(GBytes *calendar, LsCalendarWindow window, const char *const *secrets,
                            GError **error)
{
    static LsPool *pool;
    if (g_once_init_enter(&pool))
        g_once_init_leave(&pool,
                          ls_pool_new("lifestream-calendar-reader", "calendar", LS_CALENDAR_MAX_ANSWER));
    g_autoptr(GBytes) answer =
        ls_pool_wait_for(pool, g_bytes_new(&window, sizeof window), g_bytes_get_data(calendar, NULL),
                         g_bytes_get_size(calendar), LS_LANE_BULK, error);
    return answer ? ls_calendar_unpack(answer, window, secrets, error) : NULL;
}
