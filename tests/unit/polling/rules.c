#include "services/fetcher/feeds/pace.h"
#include "services/fetcher/feeds/sift.h"
#include "subjects/feed/events.h"

#define DAY G_TIME_SPAN_DAY
#define STARTED (1000 * DAY)
#define INTERVAL (30 * G_TIME_SPAN_MINUTE)
#define UNDATED LS_TIME_NONE

#define ITEM(id, url, title, published) ((LsSyndicatedItem){ id, url, title, "", "", published })
#define POLL(sieve, ...)                                   \
    poll_items(sieve, (LsSyndicatedItem[]){ __VA_ARGS__ }, \
               G_N_ELEMENTS(((LsSyndicatedItem[]){ __VA_ARGS__ })))

static LsSieve begin(gint64 started_at)
{
    return (LsSieve){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), started_at, true };
}

/* The first letter of each new item's state. The sieve knows them afterwards. */
static const char *poll_items(LsSieve *sieve, const LsSyndicatedItem *items, guint count)
{
    static char states[100];
    g_autoptr(GArray) array = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *items), items, count);
    g_autoptr(GArray) sightings = ls_sightings_new(array, "salt");
    ls_sightings_sift(sightings, sieve);
    for (guint i = 0; i < sightings->len; i++) {
        const LsSighting *sighting = &g_array_index(sightings, LsSighting, i);
        states[i] = *sighting->state;
        g_assert_cmpuint(sighting->n_keys, >, 0);
        for (guint k = 0; k < sighting->n_keys; k++)
            g_assert_true(g_hash_table_add(sieve->known, g_strdup(sighting->keys[k].text)));
    }
    states[sightings->len] = '\0';
    return states;
}

static void test_a_changed_item_is_known(void)
{
    const LsSyndicatedItem changed[] = {
        ITEM("2", "http://a.example/moss", "Moss", DAY),
        ITEM("", "http://a.example/moss", "Moss, updated", 2 * DAY),
        ITEM("1", "http://b.example/other", "Mosses", 2 * DAY),
        ITEM("2", "https://www.a.example/moss/?utm_source=rss#top", "Mosses", UNDATED),
        ITEM("2", "https://b.example/2024/moss", "Moss", DAY),
    };
    LsSieve sieve = begin(STARTED);
    g_assert_cmpstr(POLL(&sieve, ITEM("1", "http://a.example/moss", "Moss", DAY)), ==, "s");
    for (size_t i = 0; i < G_N_ELEMENTS(changed); i++)
        g_assert_cmpstr(poll_items(&sieve, &changed[i], 1), ==, "");
    g_assert_cmpstr(POLL(&sieve, ITEM("3", "http://a.example/moss-2", "Moss", 8 * DAY)), ==, "s");
    g_hash_table_unref(sieve.known);
}

static void test_what_items_share_tells_nothing(void)
{
    const LsSyndicatedItem one = ITEM("", "http://a.example/show", "One", UNDATED);
    const LsSyndicatedItem two = ITEM("", "http://a.example/show#2", "Two", UNDATED);
    const LsSyndicatedItem first = ITEM("same", "http://a.example/1", "News", DAY);
    const LsSyndicatedItem second = ITEM("same", "http://a.example/2", "News", DAY);
    LsSieve sieve = begin(STARTED);
    g_assert_cmpstr(POLL(&sieve, one, one, first), ==, "ss");
    g_assert_cmpstr(POLL(&sieve, two, one, second, first), ==, "ss");
    g_assert_cmpstr(POLL(&sieve, two, second), ==, "");
    g_hash_table_unref(sieve.known);
}

static void test_a_forgotten_link_stays_away(void)
{
    gint64 forgotten_at = 5 * DAY;
    LsSieve sieve = begin(STARTED);
    g_hash_table_insert(sieve.known, g_strdup(ls_link_id("http://a.example/show").text), &forgotten_at);
    g_assert_cmpstr(POLL(&sieve, ITEM("9", "http://a.example/show", "Again", 9 * DAY)), ==, "");
    g_assert_cmpstr(POLL(&sieve, ITEM("2", "http://a.example/show", "Two", 6 * DAY),
                         ITEM("1", "http://a.example/show", "One", 4 * DAY)),
                    ==, "s");
    g_hash_table_unref(sieve.known);
}

/* 24 items, a day apart from @newest back. */
static void assert_burst(gint64 started_at, gint64 newest, const char *expected)
{
    g_autoptr(GPtrArray) urls = g_ptr_array_new_with_free_func(g_free);
    LsSyndicatedItem items[24];
    for (guint i = 0; i < G_N_ELEMENTS(items); i++) {
        g_ptr_array_add(urls, g_strdup_printf("http://a.example/%u", i));
        items[G_N_ELEMENTS(items) - 1 - i] =
            ITEM("", urls->pdata[i], "", newest == UNDATED ? UNDATED : newest - i * DAY);
    }
    LsSieve sieve = begin(started_at);
    g_assert_cmpstr(poll_items(&sieve, items, G_N_ELEMENTS(items)), ==, expected);
    g_hash_table_unref(sieve.known);
}

static void test_a_backlog_is_not_saved(void)
{
    assert_burst(LS_TIME_NONE, STARTED + 99 * DAY, "wwwwwwwwwweeeeeeeeeeeeee");
    assert_burst(STARTED, STARTED + DAY, "sswwwwwwwwwweeeeeeeeeeee");
    assert_burst(STARTED, UNDATED, "wwwwwwwwwweeeeeeeeeeeeee");
    assert_burst(STARTED, STARTED + 99 * DAY, "ssssssssssssssssssssssss");
}

static void test_pace(void)
{
    const struct {
        LsFeedMood mood;
        GTimeSpan delay;
    } cases[] = {
        { { 0 }, INTERVAL },
        { { .quiet_for = DAY }, 3 * INTERVAL },
        { { .quiet_for = 3000 * DAY }, DAY / 2 },
        { { .failing_for = 4 * INTERVAL }, 4 * INTERVAL },
        { { .failing_for = 30 * DAY }, DAY },
        { { .asked = G_TIME_SPAN_SECOND }, INTERVAL },
        { { .asked = 5 * INTERVAL }, 5 * INTERVAL },
        { { .asked = 400 * DAY }, DAY },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmpint(ls_pace_delay(INTERVAL, &cases[i].mood, 0), ==, cases[i].delay);
        g_assert_cmpint(ls_pace_delay(INTERVAL, &cases[i].mood, 1), >, cases[i].delay);
    }
    g_assert_cmpint(ls_pace_delay(7 * DAY, &(LsFeedMood){ 3000 * DAY }, 0), ==, 7 * DAY);
}

static void test_starting_again_keeps_a_feeds_moment(void)
{
    gint64 first = ls_pace_first(INTERVAL, "feed:1", STARTED);
    g_assert_true(first > STARTED && first <= STARTED + INTERVAL);
    g_assert_cmpint(ls_pace_first(INTERVAL, "feed:1", first - 1), ==, first);
    g_assert_cmpint(ls_pace_first(INTERVAL, "feed:1", first), ==, first + INTERVAL);
    g_assert_cmpint(ls_pace_first(INTERVAL, "feed:2", STARTED), !=, first);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sift/changed", test_a_changed_item_is_known);
    g_test_add_func("/sift/shared", test_what_items_share_tells_nothing);
    g_test_add_func("/sift/forgotten", test_a_forgotten_link_stays_away);
    g_test_add_func("/sift/backlog", test_a_backlog_is_not_saved);
    g_test_add_func("/pace/delay", test_pace);
    g_test_add_func("/pace/first", test_starting_again_keeps_a_feeds_moment);
    return g_test_run();
}
