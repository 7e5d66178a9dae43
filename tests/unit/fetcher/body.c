#include "services/fetcher/body.h"

static void test_budget(void)
{
    g_autofree char *zeros = g_malloc0(LS_BODY_MAX_BYTES);
    LsBody large[LS_BODY_LANE_BUDGET / LS_BODY_MAX_BYTES];
    for (size_t i = 0; i < G_N_ELEMENTS(large); i++) {
        large[i] = ls_body_new(LS_LANE_BULK);
        g_assert_true(ls_body_append(&large[i], zeros, LS_BODY_MAX_BYTES));
    }

    LsBody late = ls_body_new(LS_LANE_BULK);
    g_assert_true(ls_body_append(&late, zeros, LS_BODY_SMALL_BYTES));
    g_assert_false(ls_body_append(&late, zeros, 1 << 20));
    g_assert_cmpuint(late.bytes->len, ==, 0);

    LsBody live = ls_body_new(LS_LANE_LIVE);
    g_assert_true(ls_body_append(&live, zeros, 2 << 20));
    ls_body_clear(&live);

    for (size_t i = 0; i < G_N_ELEMENTS(large); i++)
        ls_body_clear(&large[i]);
    g_assert_true(ls_body_append(&late, zeros, 2 << 20));
    ls_body_clear(&late);
}

static void test_large_documents_leave_room_for_a_saved_page(void)
{
    g_autofree char *zeros = g_malloc0(LS_BODY_MAX_BYTES);
    LsBody large[LS_BODY_LANE_BUDGET / LS_BODY_MAX_BYTES];
    for (size_t i = 0; i < G_N_ELEMENTS(large); i++) {
        large[i] = ls_body_new(LS_LANE_LIVE);
        g_assert_true(ls_body_append(&large[i], zeros, LS_BODY_MAX_BYTES));
    }

    LsBody page = ls_body_new(LS_LANE_LIVE);
    g_assert_true(ls_body_append(&page, zeros, LS_BODY_PAGE_BYTES));
    LsBody import = ls_body_new(LS_LANE_BULK);
    g_assert_true(ls_body_append(&import, zeros, LS_BODY_MAX_BYTES));
    g_assert_false(ls_body_append(&page, zeros, 1));

    ls_body_clear(&page);
    ls_body_clear(&import);
    for (size_t i = 0; i < G_N_ELEMENTS(large); i++)
        ls_body_clear(&large[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/body/budget", test_budget);
    g_test_add_func("/body/reserve", test_large_documents_leave_room_for_a_saved_page);
    return g_test_run();
}
