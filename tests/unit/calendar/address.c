#include "services/connector/calendar/address.h"
#include "tests/unit/calendar/support.h"

static void test_webcal(void)
{
    g_auto(LsCalendarAddress) webcal =
        ls_calendar_address_parse("webcal://p1.example/published/2/MTIzNDU2Nzg5MDEy");
    g_auto(LsCalendarAddress) https =
        ls_calendar_address_parse("https://p1.example/published/2/MTIzNDU2Nzg5MDEy");
    g_assert_cmpstr(webcal.url, ==, https.url);
    g_assert_cmpstr(webcal.id, ==, https.id);
}

static void test_id_ignores_password(void)
{
    g_auto(LsCalendarAddress) a = ls_calendar_address_parse("https://me:one@c.example/dav?export");
    g_auto(LsCalendarAddress) b = ls_calendar_address_parse("https://me:two@c.example/dav?export");
    g_auto(LsCalendarAddress) other = ls_calendar_address_parse("https://you:one@c.example/dav?export");
    g_assert_cmpstr(a.id, ==, b.id);
    g_assert_cmpstr(a.id, !=, other.id);
}

static void test_repeated_secret(void)
{
    g_auto(LsCalendarAddress) address =
        ls_calendar_address_parse("https://c.example/public-calendars/aB3dE6gH9jK2mN5p?export");
    g_autoptr(LsListing) listing = read_text(
        "BEGIN:VCALENDAR\nX-WR-CALNAME:webcal://c.example/public-calendars/aB3dE6gH9jK2mN5p?export\n" EVENT(
            "1-aB3dE6gH9jK2mN5p", "DTSTART:20260301T090000Z\nSUMMARY:public-calendars\nDESCRIPTION:key "
                                  "aB3dE6g\n H9jK2mN5p\n") "END:VCALENDAR",
        (const char *const *)address.secrets, NULL);
    const LsAppointment *appointment = &g_array_index(listing->appointments, LsListed, 0).appointment;
    g_assert_cmpstr(listing->name, ==, "webcal://…");
    g_assert_cmpstr(appointment->uid, ==, "1-…");
    g_assert_cmpstr(appointment->title, ==, "public-calendars");
    g_assert_cmpstr(appointment->description, ==, "key …");
}

static void test_redirects(void)
{
    g_assert_true(ls_calendar_may_redirect("https://a.example/x", "https://b.example/y"));
    g_assert_true(ls_calendar_may_redirect("http://a.example/x", "http://a.example/y"));
    g_assert_false(ls_calendar_may_redirect("https://a.example/x", "http://a.example/x"));
    g_assert_false(ls_calendar_may_redirect("http://a.example/x", "http://b.example/x"));
    g_assert_false(ls_calendar_may_redirect("http://a.example/x", "http://a.example:81/x"));
    g_assert_false(ls_calendar_may_redirect("http://a.example/x", "file:///x"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/calendar/address/webcal", test_webcal);
    g_test_add_func("/calendar/address/id-ignores-password", test_id_ignores_password);
    g_test_add_func("/calendar/address/repeated-secret", test_repeated_secret);
    g_test_add_func("/calendar/address/redirects", test_redirects);
    return g_test_run();
}
