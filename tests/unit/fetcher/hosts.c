#include "services/fetcher/hosts.h"

/* Each waiter's name as its turn comes, with "?" if the host rests and "!" if it is crowded. */
static char turns[64];

static void note_turn(LsTurn turn, void *name)
{
    static const char *const marks[] = {
        [LS_TURN_GRANTED] = "", [LS_TURN_RESTING] = "?", [LS_TURN_CROWDED] = "!"
    };
    g_strlcat(turns, name, sizeof turns);
    g_strlcat(turns, marks[turn], sizeof turns);
}

static void wait_in_line(const char *host, LsLane lane, const char *name)
{
    ls_hosts_wait(host, lane, false, note_turn, (void *)name);
}

static void expect_turns(const char *expected)
{
    while (strlen(turns) < strlen(expected) || g_main_context_pending(NULL))
        g_main_context_iteration(NULL, true);
    g_assert_cmpstr(turns, ==, expected);
    turns[0] = '\0';
}

static void test_order(void)
{
    ls_hosts_init(&(LsHostRules){ .at_once = 2, .bulk_line = 9 });
    wait_in_line("order", LS_LANE_BULK, "a");
    wait_in_line("order", LS_LANE_BULK, "b");
    wait_in_line("order", LS_LANE_LIVE, "L");
    ls_hosts_wait("order", LS_LANE_BULK, true, note_turn, "r");
    expect_turns("Lr");
    wait_in_line("another", LS_LANE_BULK, "x");
    expect_turns("x");
    wait_in_line("order", LS_LANE_LIVE, "M");
    ls_hosts_leave("order", LS_LANE_BULK);
    expect_turns("M");
    ls_hosts_leave("order", LS_LANE_LIVE);
    expect_turns("a");
}

static void test_live_goes_beside_stuck_bulk(void)
{
    ls_hosts_init(&(LsHostRules){ .at_once = 1, .bulk_line = 9 });
    wait_in_line("slow", LS_LANE_BULK, "a");
    wait_in_line("slow", LS_LANE_BULK, "b");
    expect_turns("a");
    wait_in_line("slow", LS_LANE_LIVE, "L");
    wait_in_line("slow", LS_LANE_LIVE, "M");
    expect_turns("L");
}

static void test_pictures_leave_a_place_for_pages(void)
{
    ls_hosts_init(&(LsHostRules){ .at_once = 2, .bulk_line = 9 });
    ls_hosts_wait_aside("gallery", LS_LANE_BULK, note_turn, "r");
    ls_hosts_wait_aside("gallery", LS_LANE_LIVE, note_turn, "p");
    ls_hosts_wait_aside("gallery", LS_LANE_LIVE, note_turn, "q");
    expect_turns("p");
    wait_in_line("gallery", LS_LANE_BULK, "a");
    wait_in_line("gallery", LS_LANE_BULK, "b");
    expect_turns("a");
    wait_in_line("gallery", LS_LANE_LIVE, "L");
    ls_hosts_leave_aside("gallery");
    expect_turns("L");
    ls_hosts_leave("gallery", LS_LANE_LIVE);
    expect_turns("q");
    ls_hosts_leave_aside("gallery");
    expect_turns("b");
    ls_hosts_rest_aside("gallery", G_TIME_SPAN_HOUR);
    ls_hosts_leave("gallery", LS_LANE_BULK);
    expect_turns("r?");
    wait_in_line("gallery", LS_LANE_LIVE, "M");
    expect_turns("M");
}

static void test_gap(void)
{
    const GTimeSpan gap = 30 * G_TIME_SPAN_MILLISECOND;
    ls_hosts_init(&(LsHostRules){ .at_once = 2, .gap = gap });
    gint64 start = g_get_monotonic_time();
    wait_in_line("gap", LS_LANE_LIVE, "a");
    expect_turns("a");
    ls_hosts_leave("gap", LS_LANE_LIVE);
    expect_turns("");
    wait_in_line("gap", LS_LANE_LIVE, "b");
    expect_turns("b");
    g_assert_cmpint(g_get_monotonic_time() - start, >=, gap);
}

static void test_turned_away(void)
{
    ls_hosts_init(&(LsHostRules){ .at_once = 1, .bulk_line = 1 });
    wait_in_line("busy", LS_LANE_BULK, "a");
    expect_turns("a");
    wait_in_line("busy", LS_LANE_BULK, "b");
    wait_in_line("busy", LS_LANE_BULK, "c");
    expect_turns("c!");
    ls_hosts_rest("busy", G_TIME_SPAN_HOUR);
    wait_in_line("busy", LS_LANE_LIVE, "L");
    expect_turns("L?b?");
    g_assert_cmpint(ls_hosts_rest_left("busy"), >, G_TIME_SPAN_MINUTE);
    g_assert_cmpint(ls_hosts_rest_left("unknown"), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hosts/pictures", test_pictures_leave_a_place_for_pages);
    g_test_add_func("/hosts/order", test_order);
    g_test_add_func("/hosts/live-beside-bulk", test_live_goes_beside_stuck_bulk);
    g_test_add_func("/hosts/gap", test_gap);
    g_test_add_func("/hosts/turned-away", test_turned_away);
    return g_test_run();
}
