#include "subjects/calendar/changes.h"
#include "subjects/calendar/events.h"
#include "tests/unit/calendar/support.h"

#include <string.h>

#define AT(uid, date) EVENT(uid, "SUMMARY:" uid "\nDTSTART:2026" date "T090000Z\n")
#define OLD AT("old", "0105")
#define PAST AT("past", "0301")
#define NEXT AT("next", "0401")
#define WEEKLY(date, lines) \
    EVENT("w", "SUMMARY:w\nDTSTART:2026" date "T090000Z\nRRULE:FREQ=WEEKLY;UNTIL=20260317\n" lines)
#define NO_FEED NULL

typedef struct {
    GPtrArray *events;
    LsKnownAppointments known;
    const char *feeds[3];
} Ledger;

static void set_up(Ledger *ledger, const void *unused)
{
    *ledger = (Ledger){ ls_events_new(), ls_known_appointments_new(), { "feed:a", "feed:b" } };
}

static void tear_down(Ledger *ledger, const void *unused)
{
    g_ptr_array_unref(ledger->events);
    ls_known_appointments_clear(&ledger->known);
}

static void store(Ledger *ledger, const LsEvent *event)
{
    const LsAppointment *one = LS_PAYLOAD(AppointmentScheduled, event);
    LsKnownAppointment row = { event->subject_id,
                               one->calendar,
                               one->calendar_id,
                               one->uid,
                               one->occurrence,
                               one->title,
                               one->starts,
                               one->ends,
                               event->type == &ls_appointment_removed ? LS_APPOINTMENT_REMOVED : one->status,
                               g_intern_string(ls_appointment_digest(one).text),
                               event->occurred_at,
                               event->received_at,
                               event->type == &ls_appointment_repeated };
    GArray *rows = ledger->known.appointments;
    for (guint i = rows->len; i-- > 0;)
        if (g_str_equal(g_array_index(rows, LsKnownAppointment, i).subject_id, event->subject_id))
            g_array_remove_index(rows, i);
    g_array_append_val(rows, row);
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* +title for what is scheduled, =title for a repeat and -title for a removal, sorted. */
static char *compare(Ledger *ledger, const char *feed, const LsListing *listing)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    const LsCalendarNews news = {
        listing, &ledger->known, feed, ledger->feeds, { .source = "test" }, NOW, utc
    };
    guint first = ledger->events->len;
    g_assert_true(ls_calendar_changes_add(ledger->events, &news, &(LsCalendarTally){ 0 }, NULL));
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = first; i < ledger->events->len; i++) {
        const LsEvent *event = ledger->events->pdata[i];
        const char *mark = event->type == &ls_appointment_removed    ? "-"
                           : event->type == &ls_appointment_repeated ? "="
                                                                     : "+";
        g_ptr_array_add(lines, g_strconcat(mark, LS_PAYLOAD(AppointmentScheduled, event)->title, NULL));
        store(ledger, event);
    }
    g_ptr_array_sort(lines, compare_texts);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv(" ", (char **)lines->pdata);
}

/* Whatever is read, reading it again changes nothing. */
#define EXPECT(feed, contents, changes)                                \
    do {                                                               \
        g_autoptr(LsListing) listing = read_contents(contents, NULL);  \
        g_autofree char *found = compare(ledger, feed, listing);       \
        g_autofree char *found_again = compare(ledger, feed, listing); \
        g_assert_cmpstr(found, ==, changes);                           \
        g_assert_cmpstr(found_again, ==, "");                          \
    } while (0)

static void test_deleting(Ledger *ledger, const void *unused)
{
    EXPECT("feed:a", OLD PAST NEXT, "+next +old +past");
    EXPECT("feed:a", OLD, "-next -past");
    EXPECT("feed:a", OLD PAST NEXT, "+next +past");
    EXPECT("feed:a", OLD PAST AT("next", "0402"), "+next");
}

static void test_the_past_stays(Ledger *ledger, const void *unused)
{
    EXPECT("feed:a", OLD PAST NEXT WEEKLY("0302", ""), "+next +old +past +w =w =w");
    EXPECT("feed:a", NEXT WEEKLY("0302", ""), "");
    EXPECT("feed:a", NEXT WEEKLY("0309", ""), "");
    EXPECT("feed:a", "", "-next -w");
}

static void test_exceptions(Ledger *ledger, const void *unused)
{
    EXPECT("feed:a", WEEKLY("0302", ""), "+w =w =w");
    EXPECT("feed:a", WEEKLY("0302", "EXDATE:20260302T090000Z\n"), "+w -w");
    EXPECT("feed:a", WEEKLY("0302", "EXDATE:never\n"), "");
    EXPECT("feed:a", EVENT("w", "SUMMARY:w\nDTSTART:20260309T100000Z\n"), "+w -w -w");
}

static void test_new_secret(Ledger *ledger, const void *unused)
{
    EXPECT("feed:gone", OLD PAST NEXT AT("later", "0501"), "+later +next +old +past");
    EXPECT("feed:a", OLD PAST NEXT, "+next -later");
    EXPECT("feed:a", OLD NEXT, "-past");
}

static void test_file_and_feed(Ledger *ledger, const void *unused)
{
    EXPECT(NO_FEED, OLD PAST NEXT, "+next +old +past");
    EXPECT(NO_FEED, PAST, "");
    EXPECT("feed:a", PAST AT("next", "0402"), "+next");
    EXPECT(NO_FEED, OLD PAST NEXT AT("stale", "0601"), "+stale");
    EXPECT("feed:a", PAST AT("next", "0402"), "-stale");
}

static void test_an_invitation(Ledger *ledger, const void *unused)
{
    EXPECT(NO_FEED, WEEKLY("0302", ""), "+w =w =w");
    EXPECT(NO_FEED, EVENT("w", "RECURRENCE-ID:20260309T090000Z\nDTSTART:20260310T090000Z\nSUMMARY:moved\n"),
           "+moved");
    EXPECT("feed:a", OLD, "+old");
}

static void test_two_feeds(Ledger *ledger, const void *unused)
{
    EXPECT("feed:a", PAST NEXT, "+next +past");
    EXPECT("feed:b", OLD EVENT("next", "SUMMARY:Busy\nDTSTART:20260401T090000Z\n"), "+old");
    EXPECT("feed:a", PAST, "-next");
    EXPECT("feed:b", OLD EVENT("next", "SUMMARY:Busy\nDTSTART:20260401T090000Z\n"), "+Busy");
    EXPECT("feed:a", PAST, "");
}

static void test_unsteady_uids(Ledger *ledger, const void *unused)
{
    EXPECT("feed:a", EVENT("1", "SUMMARY:bins\nDTSTART:20260301\n"), "+bins");
    EXPECT("feed:a", EVENT("2", "SUMMARY:bins\nDTSTART:20260301\n"), "");
}

static void test_forgotten(Ledger *ledger, const void *unused)
{
    g_hash_table_add(ledger->known.forgotten, ls_appointment_id("w", "2026-03-02T09:00:00Z"));
    EXPECT("feed:a", WEEKLY("0302", ""), "+w =w");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
#define ADD(name) g_test_add("/calendar/changes/" #name, Ledger, NULL, set_up, test_##name, tear_down)
    ADD(deleting);
    ADD(the_past_stays);
    ADD(exceptions);
    ADD(new_secret);
    ADD(file_and_feed);
    ADD(an_invitation);
    ADD(two_feeds);
    ADD(unsteady_uids);
    ADD(forgotten);
    return g_test_run();
}
