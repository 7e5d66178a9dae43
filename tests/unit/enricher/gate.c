#include "services/enricher/model/gate.h"

#define SECOND G_TIME_SPAN_SECOND

static LsAnswer answer;
static const LsReply answered = { LS_REPLY_ANSWERED, &answer };

/* Makes a call at @now that fails at once, and returns how long the gate then stays shut. */
static GTimeSpan fail_at(LsGate *gate, LsReplyKind kind, GTimeSpan retry_after, gint64 now)
{
    g_assert_cmpuint(ls_gate_room(gate, now), >, 0);
    ls_gate_enter(gate);
    g_assert_true(ls_gate_leave(gate, &(LsReply){ kind, NULL, "why", retry_after }, now, now));
    g_assert_cmpuint(ls_gate_room(gate, gate->probe_at - 1), ==, 0);
    g_assert_cmpuint(ls_gate_room(gate, gate->probe_at), ==, 1);
    return gate->probe_at - now;
}

static GTimeSpan longest_pause(LsReplyKind kind)
{
    LsGate gate = { .concurrency = 4 };
    GTimeSpan pause = 0;
    for (int i = 0; i < 100; i++)
        pause = fail_at(&gate, kind, 0, gate.probe_at);
    g_free(gate.waiting);
    return pause;
}

static void test_pauses_suit_the_trouble(void)
{
    g_assert_cmpint(longest_pause(LS_REPLY_AWAY), ==, 4 * SECOND);
    g_assert_cmpint(longest_pause(LS_REPLY_RATE_LIMITED), ==, 60 * SECOND);
    g_assert_cmpint(longest_pause(LS_REPLY_WRONG_KEY), ==, 300 * SECOND);
}

static void test_only_a_probe_reopens(void)
{
    LsGate gate = { .concurrency = 4 };
    ls_gate_enter(&gate);
    ls_gate_enter(&gate);
    g_assert_cmpuint(ls_gate_room(&gate, 0), ==, 2);
    ls_gate_leave(&gate, &(LsReply){ LS_REPLY_RATE_LIMITED, NULL, "why", 30 * SECOND }, 0, SECOND);
    g_assert_false(ls_gate_leave(&gate, &answered, 0, 2 * SECOND));
    g_assert_cmpstr(gate.waiting, ==, "why");
    g_assert_cmpuint(ls_gate_room(&gate, 30 * SECOND), ==, 0);

    g_assert_cmpint(fail_at(&gate, LS_REPLY_RATE_LIMITED, SECOND / 2, 31 * SECOND), ==, SECOND / 2);
    ls_gate_enter(&gate);
    g_assert_cmpuint(ls_gate_room(&gate, 32 * SECOND), ==, 0);
    ls_gate_leave(&gate, &answered, 32 * SECOND, 34 * SECOND);
    g_assert_null(gate.waiting);
    g_assert_cmpuint(ls_gate_room(&gate, 34 * SECOND), ==, 4);
    g_assert_cmpfloat(gate.seconds_per_call, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gate/pauses", test_pauses_suit_the_trouble);
    g_test_add_func("/gate/probe", test_only_a_probe_reopens);
    return g_test_run();
}
