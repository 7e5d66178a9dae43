#include "subjects/calendar/listing.h"

#define YEARS_BACK 20
#define MONTHS_AHEAD 13

LsCalendarWindow ls_calendar_window(gint64 now)
{
    g_autoptr(GDateTime) today = g_date_time_new_from_unix_utc(now / G_USEC_PER_SEC);
    g_autoptr(GDateTime) month =
        g_date_time_new_utc(g_date_time_get_year(today), g_date_time_get_month(today), 1, 0, 0, 0);
    g_autoptr(GDateTime) since = g_date_time_add_years(month, -YEARS_BACK);
    g_autoptr(GDateTime) until = g_date_time_add_months(month, MONTHS_AHEAD);
    return (LsCalendarWindow){ ls_time_from_date(since), ls_time_from_date(until) };
}

LsListing *ls_listing_new(const char *name, LsCalendarWindow window)
{
    LsListing *listing = g_new(LsListing, 1);
    *listing = (LsListing){ .window = window,
                            .series = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                            .appointments = g_array_new(false, false, sizeof(LsListed)),
                            .warnings = g_ptr_array_new(),
                            .strings = g_string_chunk_new(1 << 14) };
    listing->name = ls_listing_keep(listing, name);
    return listing;
}

void ls_listing_free(LsListing *listing)
{
    if (!listing)
        return;
    g_hash_table_unref(listing->series);
    g_array_unref(listing->appointments);
    g_ptr_array_unref(listing->warnings);
    g_string_chunk_free(listing->strings);
    g_free(listing);
}

char *ls_listing_keep(LsListing *listing, const char *text)
{
    return g_string_chunk_insert(listing->strings, text);
}

void ls_listing_add_series(LsListing *listing, const char *uid, LsSeries series)
{
    g_hash_table_insert(listing->series, ls_listing_keep(listing, uid), g_memdup2(&series, sizeof series));
    listing->unread += series.extent == LS_SERIES_UNREAD;
}

static const char *digest_of(LsListing *listing, const LsAppointment *appointment)
{
    GArray *all = listing->appointments;
    const LsListed *last = all->len > 0 ? &g_array_index(all, LsListed, all->len - 1) : NULL;
    if (last && last->appointment.title == appointment->title &&
        last->appointment.location == appointment->location &&
        last->appointment.description == appointment->description)
        return last->digest;
    return ls_listing_keep(listing, ls_appointment_digest(appointment).text);
}

bool ls_listing_add(LsListing *listing, const LsAppointment *appointment)
{
    LsListed listed = { *appointment };
    if (!*appointment->uid || !ls_appointment_is_status(appointment->status) ||
        !ls_appointment_times(appointment, &listed.start, &listed.end, NULL))
        return false;
    g_autofree char *subject_id = ls_appointment_id(appointment->uid, appointment->occurrence);
    listed.subject_id = ls_listing_keep(listing, subject_id);
    listed.digest = digest_of(listing, appointment);
    g_array_append_val(listing->appointments, listed);
    return true;
}
