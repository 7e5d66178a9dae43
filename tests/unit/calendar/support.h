#pragma once

#include "reader/calendar.h"
#include "reader/calendar/expand.h"

#define EVENT(uid, lines) "BEGIN:VEVENT\r\nUID:" uid "\r\n" lines "END:VEVENT\r\n"

static inline gint64 time_of(const char *text)
{
    gint64 time = 0;
    g_assert_true(ls_time_parse(text, &time, NULL));
    return time;
}

#define NOW time_of("2026-03-15T12:00:00Z")

static inline LsListing *read_text(const char *text, const char *const *secrets, GError **error)
{
    g_autoptr(GBytes) answer = ls_calendar_expand(text, ls_calendar_window(NOW));
    return ls_calendar_unpack(answer, ls_calendar_window(NOW), secrets, error);
}

static inline LsListing *read_contents(const char *contents, GError **error)
{
    g_autofree char *text =
        g_strconcat("BEGIN:VCALENDAR\r\nVERSION:2.0\r\n", contents, "END:VCALENDAR\r\n", NULL);
    return read_text(text, NULL, error);
}
