#include "tests/unit/calendar/support.h"

#include <string.h>

#define OUTLOOK_ZONE(name)                                                                          \
    "BEGIN:VTIMEZONE\nTZID:" name "\nBEGIN:STANDARD\nDTSTART:16010101T030000\nTZOFFSETFROM:+0200\n" \
    "TZOFFSETTO:+0100\nRRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=10\nEND:STANDARD\n"          \
    "BEGIN:DAYLIGHT\nDTSTART:16010101T020000\nTZOFFSETFROM:+0100\nTZOFFSETTO:+0200\n"               \
    "RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=3\nEND:DAYLIGHT\nEND:VTIMEZONE\n"
#define BERLIN ";TZID=Europe/Berlin:"
#define MONDAYS \
    "DTSTART" BERLIN "20260316T090000\nDTEND" BERLIN "20260316T100000\nSUMMARY:A\nRRULE:FREQ=WEEKLY;"
#define ONE(lines) EVENT("1", lines)

/* A line for each appointment. Left out of it are "2026-", ":00Z" and an end that is the start. */
static const struct {
    const char *name, *contents, *expected;
} cases[] = {
    { "clocks change", ONE(MONDAYS "COUNT=3\n"),
      "03-16T08:00 03-16T09:00 A|03-23T08:00 03-23T09:00 A|03-30T07:00 03-30T08:00 A|" },
    { "until is inclusive and in UTC", ONE(MONDAYS "UNTIL=20260323T080000Z\n"),
      "03-16T08:00 03-16T09:00 A|03-23T08:00 03-23T09:00 A|" },
    { "until a second too soon", ONE(MONDAYS "UNTIL=20260323T075959Z\n"), "03-16T08:00 03-16T09:00 A|" },
    { "until a date", ONE(MONDAYS "UNTIL=20260323\n"),
      "03-16T08:00 03-16T09:00 A|03-23T08:00 03-23T09:00 A|" },
    { "until before the start", ONE(MONDAYS "UNTIL=20260315T225959Z\n"), "" },
    { "exclusions in every form count",
      ONE(MONDAYS "COUNT=5\nEXDATE" BERLIN "20260316T090000,20260323T090000\nEXDATE:20260330T070000Z\n"
                  "EXDATE;VALUE=DATE:20260413\n"),
      "04-06T07:00 04-06T08:00 A|" },
    { "a rule excludes the start too", ONE(MONDAYS "COUNT=4\nEXRULE:FREQ=WEEKLY;INTERVAL=2\n"),
      "03-23T08:00 03-23T09:00 A|04-06T07:00 04-06T08:00 A|" },
    { "a start off the excluding rule stays, and is not counted",
      ONE("DTSTART:20260320T090000Z\nRRULE:FREQ=DAILY;COUNT=5\nEXRULE:FREQ=WEEKLY;BYDAY=SA,SU;COUNT=2\n"),
      "03-20T09:00|03-23T09:00|03-24T09:00|" },
    { "rules exclude further dates, until they end",
      ONE("DTSTART;VALUE=DATE:20260301\nRDATE;VALUE=DATE:20260302,20260303,20260309\n"
          "EXRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20260308\nEXRULE:FREQ=MONTHLY;BYMONTHDAY=3\n"),
      "03-01 03-02|03-09 03-10|" },
    { "an excluding rule that cannot be read", ONE(MONDAYS "COUNT=2\nEXRULE:FREQ=SELDOM\n"), "warned" },
    { "an excluding rule without bounds", ONE(MONDAYS "COUNT=2\nEXRULE:FREQ=SECONDLY\n"), "warned" },
    { "a start off the rule counts", ONE("DTSTART:20260317T090000Z\nRRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=2\n"),
      "03-17T09:00|03-20T09:00|" },
    { "further dates",
      ONE("DTSTART:20260301T090000Z\nDURATION:PT1H\nRDATE:20260301T090000Z,20260302T100000Z\n"
          "RDATE;VALUE=PERIOD:20260303T090000Z/PT3H,20260304T090000Z/20260304T093000Z\n"),
      "03-01T09:00 03-01T10:00|03-02T10:00 03-02T11:00|03-03T09:00 03-03T12:00|03-04T09:00 03-04T09:30|" },
    { "moved and cancelled, before their master",
      ONE("RECURRENCE-ID:20260323T080000Z\nDTSTART:20260324T120000Z\nDTEND:20260324T123000Z\nSUMMARY:B\n")
          ONE("RECURRENCE-ID" BERLIN "20260330T090000\nSTATUS:CANCELLED\n") ONE(MONDAYS "COUNT=3\n"),
      "03-16T08:00 03-16T09:00 A|03-24T12:00 03-24T12:30 B|03-30T07:00 03-30T08:00 A cancelled|" },
    { "this and future",
      ONE(MONDAYS "COUNT=3\n")
          ONE("RECURRENCE-ID;RANGE=THISANDFUTURE" BERLIN "20260323T090000\nDTSTART" BERLIN
              "20260323T110000\nDURATION:PT30M\nSUMMARY:B\n"),
      "03-16T08:00 03-16T09:00 A|03-23T10:00 03-23T10:30 B|03-30T09:00 03-30T09:30 B|" },
    { "one occurrence alone", ONE("RECURRENCE-ID:20260323T080000Z\nDTSTART:20260324T120000Z\n"),
      "03-24T12:00|" },
    { "the latest revision",
      ONE("DTSTART:20260301T090000Z\nSEQUENCE:2\n") ONE("DTSTART:20260302T090000Z\nSEQUENCE:1\n"),
      "03-01T09:00|" },
    { "one uid for all", ONE("DTSTART:20260301T090000Z\n") ONE("DTSTART:20260302T090000Z\n"),
      "03-01T09:00|03-02T09:00|" },
    { "no uid",
      "BEGIN:VEVENT\nDTSTART:20260301T090000Z\nEND:VEVENT\nBEGIN:VEVENT\nDTSTART:20260302T090000Z\nEND:"
      "VEVENT\n",
      "03-01T09:00|03-02T09:00|" },
    { "all day",
      ONE("DTSTART;VALUE=DATE:20260301\n")
          EVENT("2", "DTSTART;VALUE=DATE:20260328\nDTEND;VALUE=DATE:20260331\n")
              EVENT("3", "DTSTART:20260401\nDTEND:20260401\n")
                  EVENT("4", "DTSTART;VALUE=DATE:20260501\nDURATION:P1W\n"),
      "03-01 03-02|03-28 03-31|04-01 04-02|05-01 05-08|" },
    { "all day, until the end of a day in New York",
      ONE("DTSTART;VALUE=DATE:20260301\nRRULE:FREQ=DAILY;UNTIL=20260303T045959Z\n"),
      "03-01 03-02|03-02 03-03|" },
    { "all day, until a midnight in Berlin",
      ONE("DTSTART;VALUE=DATE:20260301\nRRULE:FREQ=DAILY;UNTIL=20260301T230000Z\n"),
      "03-01 03-02|03-02 03-03|" },
    { "Outlook's exceptions to all-day events",
      OUTLOOK_ZONE("Z") ONE("DTSTART;VALUE=DATE:20260301\nRRULE:FREQ=DAILY;COUNT=3\nEXDATE;TZID=Z:"
                            "20260302T000000\n") ONE("RECURRENCE-ID;TZID=Z:20260303T000000\nDTSTART;VALUE="
                                                     "DATE:20260305\nDTEND;VALUE=DATE:20260306\n"),
      "03-01 03-02|03-05 03-06|" },
    { "Outlook's all day with times",
      ONE("DTSTART" BERLIN "20260301T000000\nDTEND" BERLIN
          "20260302T000000\nX-MICROSOFT-CDO-ALLDAYEVENT:TRUE\n"),
      "03-01 03-02|" },
    { "Outlook's cancellation",
      ONE("DTSTART:20260301T090000Z\nSUMMARY:Canceled: "
          "A\nSTATUS:CONFIRMED\nX-MICROSOFT-CDO-BUSYSTATUS:FREE\n"),
      "03-01T09:00 Canceled: A cancelled|" },
    { "an embedded zone",
      OUTLOOK_ZONE("(UTC+01:00) Amsterdam\\, Berlin")
          ONE("DTSTART;TZID=\"(UTC+01:00) Amsterdam, Berlin\":20260328T090000\nRRULE:FREQ=DAILY;COUNT=2\n"),
      "03-28T08:00|03-29T07:00|" },
    { "Windows' name alone", ONE("DTSTART;TZID=Pacific Standard Time:20260701T090000\n"), "07-01T16:00|" },
    { "a prefixed name", ONE("DTSTART;TZID=/mozilla.org/20070129_1/Asia/Kolkata:20260701T090000\n"),
      "07-01T03:30|" },
    { "an unknown zone", ONE("DTSTART;TZID=../../etc/localtime:20260701T090000\n"), "07-01T09:00:00|warned" },
    { "skipped and repeated times",
      ONE("DTSTART" BERLIN "20260329T023000\n") EVENT("2", "DTSTART" BERLIN "20261025T023000\n"),
      "03-29T01:30|10-25T00:30|" },
    { "a flight", ONE("DTSTART" BERLIN "20260701T100000\nDTEND;TZID=America/New_York:20260701T123000\n"),
      "07-01T08:00 07-01T16:30|" },
    { "a day of 23 hours", ONE("DTSTART" BERLIN "20260328T120000\nDURATION:P1D\n"),
      "03-28T11:00 03-29T10:00|" },
    { "floating", ONE("DTSTART:20260701T090000\nDTEND:20260701T100000\n"), "07-01T09:00:00 07-01T10:00:00|" },
    { "floating in a calendar with a zone", "X-WR-TIMEZONE:Asia/Tokyo\n" ONE("DTSTART:20260701T090000\n"),
      "07-01T00:00|" },
    { "an end before the start", ONE("DTSTART:20260701T090000Z\nDTEND:20260630T090000Z\n"), "07-01T09:00|" },
    { "the 31st", ONE("DTSTART:20260131T090000Z\nRRULE:FREQ=MONTHLY;COUNT=3\n"),
      "01-31T09:00|03-31T09:00|05-31T09:00|" },
    { "the last weekday",
      ONE("DTSTART:20260130T090000Z\nRRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=3\n"),
      "01-30T09:00|02-27T09:00|03-31T09:00|" },
    { "every other week from Sunday",
      ONE("DTSTART:20260303T090000Z\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU;COUNT=4\n"),
      "03-03T09:00|03-15T09:00|03-17T09:00|03-29T09:00|" },
    { "every other week from Monday",
      ONE("DTSTART:20260303T090000Z\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=MO;COUNT=4\n"),
      "03-03T09:00|03-08T09:00|03-17T09:00|03-22T09:00|" },
    { "a few minutes", ONE("DTSTART:20260301T090000Z\nRRULE:FREQ=MINUTELY;INTERVAL=20;COUNT=2\n"),
      "03-01T09:00|03-01T09:20|" },
    { "declined",
      "X-WR-CALNAME:me@example.org\n" ONE(
          "DTSTART:20260301T090000Z\nATTENDEE;PARTSTAT=ACCEPTED:mailto:you@example.org\n"
          "ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org\n"),
      "03-01T09:00 declined|" },
    { "an alarm and a todo",
      ONE("DTSTART:20260301T090000Z\nBEGIN:VALARM\nSUMMARY:Alarm\nDURATION:PT5M\nEND:VALARM\n") "BEGIN:"
                                                                                                "VTODO\nUID:"
                                                                                                "2\nDTSTART:"
                                                                                                "20260301T090"
                                                                                                "000Z\nEND:"
                                                                                                "VTODO\n",
      "03-01T09:00|" },
    { "two calendars",
      ONE("DTSTART:20260301\n") "END:VCALENDAR\nBEGIN:VCALENDAR\n" EVENT("2", "DTSTART:20260302\n"),
      "03-01 03-02|03-02 03-03|" },
    { "every second", ONE("DTSTART:20260301T090000Z\nRRULE:FREQ=SECONDLY\n") EVENT("2", "DTSTART:20260302\n"),
      "03-02 03-03|warned" },
    { "every second of a day that never comes",
      ONE("DTSTART:20260301T090000Z\nRRULE:FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30\n"), "03-01T09:00|" },
    { "a sixth Monday", ONE("DTSTART:20260301T090000Z\nRRULE:FREQ=MONTHLY;BYDAY=MO;BYSETPOS=6\n"), "warned" },
    { "a rule that is no rule", ONE("DTSTART:20260301T090000Z\nRRULE:FREQ=OFTEN\n"), "warned" },
    { "no start", ONE("DTSTART:20261345T090000Z\n") EVENT("2", "SUMMARY:A\n"), "warned" },
};

static char *render(const LsListing *listing)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < listing->appointments->len; i++) {
        const LsAppointment *one = &g_array_index(listing->appointments, LsListed, i).appointment;
        g_string_append(text, one->starts);
        if (!g_str_equal(one->starts, one->ends))
            g_string_append_printf(text, " %s", one->ends);
        if (*one->title)
            g_string_append_printf(text, " %s", one->title);
        if (!g_str_equal(one->status, "confirmed"))
            g_string_append_printf(text, " %s", one->status);
        g_string_append_c(text, '|');
    }
    g_string_replace(text, "2026-", "", 0);
    g_string_replace(text, ":00Z", "", 0);
    return g_string_free(g_string_append(text, listing->warnings->len > 0 ? "warned" : ""), false);
}

static void test_cases(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(LsListing) listing = read_contents(cases[i].contents, &error);
        g_autofree char *found = listing ? render(listing) : g_strdup(error->message);
        if (!g_str_equal(found, cases[i].expected)) {
            g_test_message("%s: %s", cases[i].name, found);
            g_test_fail();
        }
    }
}

static void test_window(void)
{
    g_autoptr(LsListing) listing =
        read_contents(ONE("DTSTART;VALUE=DATE:16040704\nRRULE:FREQ=YEARLY\n"), NULL);
    g_assert_cmpuint(listing->appointments->len, ==, 21);
    g_assert_cmpstr(g_array_index(listing->appointments, LsListed, 0).appointment.starts, ==, "2006-07-04");
}

static void test_texts(void)
{
    g_autoptr(LsListing) listing = read_contents(
        "X-WR-CALNAME:Work\\, mostly\n" ONE("DTSTART:20260301\nSUMMARY;LANGUAGE=de:K\xC3\r\n \xA4se\\, Brot\n"
                                            "LOCATION:Caf\xE9\nDESCRIPTION:<b>a</b> &amp; b<br>c\\nd\n"),
        NULL);
    const LsAppointment *one = &g_array_index(listing->appointments, LsListed, 0).appointment;
    g_assert_cmpstr(listing->name, ==, "Work, mostly");
    g_assert_cmpstr(one->title, ==, "Käse, Brot");
    g_assert_cmpstr(one->location, ==, "Caf\uFFFD");
    g_assert_cmpstr(one->description, ==, "a & b\nc\nd");
}

/* Outlook writes them all on one line. */
static void test_many_exclusions(void)
{
    g_autoptr(GString) event = g_string_new("BEGIN:VEVENT\nUID:1\nDTSTART:20220101T090000Z\n"
                                            "RRULE:FREQ=DAILY;COUNT=1201\nEXDATE");
    for (int day = 1; day <= 1200; day++) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(1641027600 + (gint64)day * 86400);
        g_autofree char *text = g_date_time_format(time, "%Y%m%dT%H%M%SZ");
        g_string_append_printf(event, "%s%s%s", day == 1 ? ":" : ",", text, day % 4 == 0 ? "\r\n " : "");
    }
    g_autoptr(LsListing) listing = read_contents(g_string_append(event, "\nEND:VEVENT\n")->str, NULL);
    g_assert_cmpuint(listing->appointments->len, ==, 1);
}

static void assert_refused(const char *text, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(read_text(text, NULL, &error));
    g_assert_nonnull(strstr(error->message, reason));
}

static void test_refusals(void)
{
    assert_refused("<html>Sign in</html>", "not an iCalendar file");
    assert_refused("BEGIN:VCALENDAR\n" ONE("DTSTART:20260301\n"), "cut short");
    assert_refused("BEGIN:VCALENDAR\nEND:VCALENDAR\nBEGIN:VCALENDAR\n", "cut short");
    g_autoptr(GBytes) noise = g_bytes_new_static("\1\2\3\4\5\6\7", 7);
    g_assert_null(ls_calendar_unpack(noise, ls_calendar_window(NOW), NULL, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/calendar/expand/cases", test_cases);
    g_test_add_func("/calendar/expand/window", test_window);
    g_test_add_func("/calendar/expand/texts", test_texts);
    g_test_add_func("/calendar/expand/many-exclusions", test_many_exclusions);
    g_test_add_func("/calendar/expand/refusals", test_refusals);
    return g_test_run();
}
