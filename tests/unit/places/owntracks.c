#include "subjects/place/owntracks.h"

#include "common/event-summary.h"
#include "common/json.h"

#include <string.h>

static LsEvent *read_message(const char *members, const char *device, GError **error)
{
    g_autofree char *text = g_strdelimit(g_strdup_printf("{'_type':'location',%s}", members), "'", '"');
    g_autoptr(json_t) message = json_loads(text, 0, NULL);
    g_assert_true(ls_owntracks_is(message, "location"));
    return ls_owntracks_event(message, device, &(LsDraft){ .token = "pocket" }, error);
}

#define FIX "'lat':52.5163,'lon':13.3777,'tst':1700000000"

static void test_location(void)
{
    g_autoptr(LsEvent) event =
        read_message(FIX ",'acc':12,'alt':-3,'created_at':1700000005", "Pixel 8", NULL);
    const Ls__LocationRecorded *location = LS_PAYLOAD(LocationRecorded, event);
    g_assert_cmpstr(event->subject_id, ==, "location:pixel-8");
    g_assert_cmpint(event->occurred_at, ==, 1700000000 * G_TIME_SPAN_SECOND);
    g_assert_cmpfloat(location->latitude, ==, 52.5163);
    g_assert_cmpfloat(location->altitude, ==, -3);
    g_autofree char *summary = ls_event_summary(event);
    g_assert_cmpstr(summary, ==, "Pixel 8, to within 12 m");

    g_autoptr(LsEvent) ping = read_message(FIX ",'t':'p','created_at':1700000900", "Pixel 8", NULL);
    g_autoptr(LsEvent) other = read_message(FIX, "tablet", NULL);
    g_assert_cmpstr(ping->id, ==, event->id);
    g_assert_cmpstr(other->id, !=, event->id);
}

static void test_device(void)
{
    static const char *const cases[][2] = {
        { FIX ",'topic':'owntracks/me/phone','tid':'ne'", "location:phone" },
        { FIX ",'tid':'ne','acc':-1", "location:ne" },
        { "'lat':'52.5','lon':'0','tst':'1700000000'", "location:pocket" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsEvent) event = read_message(cases[i][0], NULL, NULL);
        g_assert_cmpstr(event->subject_id, ==, cases[i][1]);
    }
    g_autofree char *garbage = g_strnfill(1000, '\xFF');
    g_autoptr(LsEvent) event = read_message(FIX, garbage, NULL);
    g_assert_nonnull(event);
}

static void test_faults(void)
{
    static const char *const cases[][2] = {
        { "'lon':13.3777,'tst':1700000000", "latitude: " },
        { "'lat':52.5163,'lon':213.3777,'tst':1700000000", "longitude: " },
        { "'lat':'nan','lon':13.3777,'tst':1700000000", "latitude: " },
        { "'lat':52.5163,'lon':13.3777", "tst: " },
        { "'lat':52.5163,'lon':13.3777,'tst':1700000000000", "tst: " },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_message(cases[i][0], NULL, &error));
        g_assert_true(g_str_has_prefix(error->message, cases[i][1]));
        g_assert_null(strstr(error->message, "13.3"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/owntracks/location", test_location);
    g_test_add_func("/owntracks/device", test_device);
    g_test_add_func("/owntracks/faults", test_faults);
    return g_test_run();
}
