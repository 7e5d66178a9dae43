#include "subjects/place/itinerary.h"

#include <math.h>

#define START (1772323200 * G_TIME_SPAN_SECOND)
#define MUCH_LATER (START + 100 * G_TIME_SPAN_DAY)
#define METRES_PER_DEGREE 111195.0

/* Fixes are placed in minutes from the start, and in metres east and north of the origin. */
static LsSpot origin;
static GArray *fixes;
static LsFix next;

static void begin(void)
{
    origin = (LsSpot){ 52.5, 13.4 };
    g_array_set_size(fixes, 0);
    next = (LsFix){ .accuracy = 15 };
}

static void at(double minute, double east, double north)
{
    next.time = START + (gint64)(minute * G_TIME_SPAN_MINUTE);
    next.spot = (LsSpot){
        origin.latitude + north / METRES_PER_DEGREE,
        remainder(origin.longitude + east / METRES_PER_DEGREE / cos(origin.latitude * G_PI / 180), 360),
    };
    g_array_append_val(fixes, next);
}

static void go(double since, double until, int steps, double from, double to)
{
    for (int i = 0; i <= steps; i++)
        at(since + (until - since) * i / steps, from + (to - from) * i / steps, 0);
}

static void rest(double since, double until, double east)
{
    go(since, until, (int)(until - since) / 10, east, east);
}

/* "0-60 4.0 km 80-200": stays by their minutes, to the nearest ten, and journeys by their length. */
static char *tell(gint64 now)
{
    g_autoptr(GArray) legs = ls_itinerary(fixes, now);
    GString *told = g_string_new(NULL);
    for (guint i = 0; i < legs->len; i++) {
        const LsLeg *leg = &g_array_index(legs, LsLeg, i);
        g_autofree char *length =
            leg->path ? ls_distance_text(100 * round(ls_path_length(leg->path) / 100)) : NULL;
        g_string_append(told, i > 0 ? ", " : "");
        if (length)
            g_string_append(told, length);
        else
            g_string_append_printf(told, "%.0f-%.0f%s", 10 * round((double)(leg->since - START) / 6e8),
                                   10 * round((double)(leg->until - START) / 6e8), leg->goes_on ? "…" : "");
    }
    return g_string_free(told, FALSE);
}

#define ASSERT_TOLD_AT(now, expected)        \
    do {                                     \
        g_autofree char *told = tell(now);   \
        g_assert_cmpstr(told, ==, expected); \
    } while (0)
#define ASSERT_TOLD(expected) ASSERT_TOLD_AT(MUCH_LATER, expected)

#define COMMUTE "0-480, 4.2 km, 500-1000"

static void commute(void)
{
    rest(0, 480, 0);
    go(481, 499, 18, 200, 4000);
    rest(500, 1000, 4200);
}

static void test_commute(void)
{
    begin();
    ASSERT_TOLD("");
    commute();
    ASSERT_TOLD(COMMUTE);
    for (guint i = 0; i < fixes->len; i++) {
        LsFix *a = &g_array_index(fixes, LsFix, i);
        LsFix *b = &g_array_index(fixes, LsFix, g_test_rand_int_range(0, (gint32)fixes->len));
        LsFix held = *a;
        *a = *b;
        *b = held;
    }
    ASSERT_TOLD(COMMUTE);
}

static void test_bad_fixes(void)
{
    begin();
    commute();
    at(101, 30000, 0); /* a network that has moved house */
    at(205, 0, 300);
    at(301, 900, 900);
    at(302, 950, 900);
    at(490.5, 2000, 9000);
    next.accuracy = 1400;
    go(601, 661, 30, 5200, 5200);
    next = (LsFix){ START + 705 * G_TIME_SPAN_MINUTE };
    g_array_append_val(fixes, next);
    at(303, 0, 0);
    at(300.5, 0, 0);
    ASSERT_TOLD(COMMUTE);
}

static void test_jitter(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 50; round++) {
        begin();
        for (int minute = 0; minute <= 600; minute++) {
            double off = minute % 600 != 0 && g_rand_int_range(random, 0, 15) == 0 ? 140 : 40;
            at(minute, g_rand_double_range(random, -off, off), g_rand_double_range(random, -off, off));
        }
        ASSERT_TOLD("0-600");
    }
}

static void test_jitter_adds_no_length(void)
{
    begin();
    for (int second = 0; second <= 3600; second++)
        at(second / 60.0, second * 1.25, second % 2 * 3);
    ASSERT_TOLD("4.5 km");
}

static void test_reports_only_when_moving(void)
{
    begin();
    at(0, 0, 0);
    go(486, 498, 3, 500, 3700);
    at(500, 4200, 0);
    at(1006, 3700, 0);
    at(1020, 0, 0);
    at(1020 + 2880 + 6, 500, 0);
    ASSERT_TOLD("0-480, 4.2 km, 500-1000, 4.2 km, 1020-3900, 500 m");
    ASSERT_TOLD_AT(START + 4000 * G_TIME_SPAN_MINUTE,
                   "0-480, 4.2 km, 500-1000, 4.2 km, 1020-3900, 500 m, 3910-4000…");
}

static void test_gaps(void)
{
    begin();
    rest(0, 100, 0);
    rest(600, 700, 5000); /* the battery was flat */
    rest(4000, 4100, 900000);
    rest(20000, 20100, 900000);
    ASSERT_TOLD("0-100, 5.0 km, 600-700, 4000-4100, 20000-20100");
}

static void test_recordings(void)
{
    begin();
    next.from_file = true;
    for (int day = 0; day < 2; day++) {
        go(day * 1440, day * 1440 + 20, 200, 0, 3000);
        go(day * 1440 + 60, day * 1440 + 80, 200, 3000, 0);
    }
    ASSERT_TOLD_AT(START + 1600 * G_TIME_SPAN_MINUTE, "3.0 km, 20-60, 3.0 km, 3.0 km, 1460-1500, 3.0 km");
}

static void test_tablet_at_home(void)
{
    begin();
    commute();
    next.device = 1;
    go(3, 997, 500, 0, 0);
    ASSERT_TOLD(COMMUTE);
}

static void test_phone_dies_away_from_the_tablet(void)
{
    begin();
    commute();
    next.device = 1;
    rest(3, 1403, 0);
    ASSERT_TOLD(COMMUTE ", 1000-1400");
}

static void test_run_without_the_phone(void)
{
    begin();
    rest(0, 600, 0);
    next = (LsFix){ .device = 1, .from_file = true };
    go(200, 220, 200, 0, 3000);
    go(260, 280, 200, 3000, 0);
    ASSERT_TOLD("0-200, 3.0 km, 220-260, 3.0 km, 280-600");
}

static void test_two_carried_count_once(void)
{
    begin();
    commute();
    next = (LsFix){ .device = 1, .from_file = true };
    for (int i = 0; i <= 200; i++)
        at(480 + i / 10.0, 21 * i, 30);
    ASSERT_TOLD(COMMUTE);
}

static void test_antimeridian(void)
{
    begin();
    origin = (LsSpot){ -16.8, 180 };
    for (int i = 0; i <= 10; i++)
        at(10 * i, i % 2 ? 20 : -20, 0);
    go(101, 119, 18, -100, -1900);
    rest(120, 200, -2000);
    go(201, 219, 18, -1800, 1800);
    rest(220, 300, 2000);
    ASSERT_TOLD("0-100, 2.0 km, 120-200, 4.0 km, 220-300");
    g_autoptr(GArray) legs = ls_itinerary(fixes, MUCH_LATER);
    g_assert_cmpfloat(ls_spot_distance(g_array_index(legs, LsLeg, 0).spot, origin), <, 20);
}

static void test_midnight(void)
{
    begin();
    go(1430, 1470, 1, 0, 40000);
    g_autoptr(GArray) before = ls_path_between(fixes, START, START + G_TIME_SPAN_DAY);
    g_autoptr(GArray) after = ls_path_between(fixes, START + G_TIME_SPAN_DAY, MUCH_LATER);
    g_assert_cmpfloat_with_epsilon(ls_path_length(before), 10000, 10);
    g_assert_cmpfloat_with_epsilon(ls_path_length(after), 30000, 10);
}

static void test_legs_never_overlap(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 300; round++) {
        begin();
        double minute = 0;
        double east = 0;
        for (int i = 0; i < 200; i++) {
            minute += floor(pow(g_rand_double(random), 8) * 300);
            east += pow(g_rand_double_range(random, -1, 1), 9) * 3000;
            next = (LsFix){ .accuracy = g_rand_int_range(random, 0, 350),
                            .device = (guint)g_rand_int_range(random, 0, 1 + round % 3),
                            .from_file = round % 5 == 0 };
            at(minute, east, 0);
        }
        g_autoptr(GArray) legs = ls_itinerary(fixes, START + (gint64)minute * G_TIME_SPAN_MINUTE);
        gint64 reached = START;
        for (guint i = 0; i < legs->len; i++) {
            const LsLeg *leg = &g_array_index(legs, LsLeg, i);
            g_assert_cmpint(leg->since, >=, reached);
            g_assert_cmpint(leg->until, >=, leg->since);
            g_assert_true(leg->path ? isfinite(ls_path_length(leg->path)) : ls_spot_check(leg->spot, NULL));
            reached = leg->until;
        }
    }
}

static void test_words(void)
{
    static const struct {
        double metres;
        const char *text;
    } cases[] = { { 847, "850 m" }, { 996, "1.0 km" }, { 4240, "4.2 km" }, { 99960, "100 km" } };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = ls_distance_text(cases[i].metres);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
    g_autofree char *hours = ls_stay_length_text(490 * G_TIME_SPAN_MINUTE);
    g_assert_cmpstr(hours, ==, "8 h 10 min");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    fixes = g_array_new(FALSE, FALSE, sizeof(LsFix));
    g_test_add_func("/itinerary/commute-in-any-order", test_commute);
    g_test_add_func("/itinerary/bad-fixes", test_bad_fixes);
    g_test_add_func("/itinerary/jitter", test_jitter);
    g_test_add_func("/itinerary/jitter-adds-no-length", test_jitter_adds_no_length);
    g_test_add_func("/itinerary/reports-only-when-moving", test_reports_only_when_moving);
    g_test_add_func("/itinerary/gaps", test_gaps);
    g_test_add_func("/itinerary/recordings", test_recordings);
    g_test_add_func("/itinerary/tablet-at-home", test_tablet_at_home);
    g_test_add_func("/itinerary/phone-dies-away-from-the-tablet", test_phone_dies_away_from_the_tablet);
    g_test_add_func("/itinerary/run-without-the-phone", test_run_without_the_phone);
    g_test_add_func("/itinerary/two-carried-count-once", test_two_carried_count_once);
    g_test_add_func("/itinerary/antimeridian", test_antimeridian);
    g_test_add_func("/itinerary/midnight", test_midnight);
    g_test_add_func("/itinerary/legs-never-overlap", test_legs_never_overlap);
    g_test_add_func("/itinerary/words", test_words);
    return g_test_run();
}
