#include "services/fetcher/verdict.h"

static const LsRetryRules rules = { 30 * G_TIME_SPAN_SECOND, G_TIME_SPAN_DAY };

static void test_retries_grow_and_last_a_day(void)
{
    const gint64 start = G_TIME_SPAN_DAY;
    gint64 now = start;
    LsWork work = { 0 };
    GTimeSpan last = 0;
    GTimeSpan delay = 0;
    while ((delay = ls_retry_delay(&rules, &work, now, 0, 0)) >= 0) {
        now += delay;
        g_assert_true(delay >= last || now == start + rules.give_up);
        last = delay;
        work.failing_since = start;
        work.attempts++;
    }
    g_assert_cmpint(now - start, ==, rules.give_up);
    g_assert_cmpuint(work.attempts, ==, 14);
}

static void test_retry_after(void)
{
    const LsWork work = { 0 };
    g_assert_cmpint(ls_retry_delay(&rules, &work, 1, G_TIME_SPAN_SECOND, 1), ==, 45 * G_TIME_SPAN_SECOND);
    g_assert_cmpint(ls_retry_delay(&rules, &work, 1, G_TIME_SPAN_HOUR, 1), ==, G_TIME_SPAN_HOUR);
    g_assert_cmpint(ls_retry_delay(&rules, &work, 1, 400 * G_TIME_SPAN_DAY, 1), ==, G_TIME_SPAN_DAY);
    g_assert_cmpint(ls_retry_delay(&(LsRetryRules){ 1, 0 }, &work, 1, 0, 0), <, 0);
}

static void test_only_an_article_is_the_same_page(void)
{
    const LsLink link = { .url_norm = "https://short.test/x" };
    for (LsPageKind kind = LS_PAGE_ARTICLE; kind <= LS_PAGE_PARKED; kind++) {
        LsArticle *article = ls_article_new();
        article->kind = kind;
        ls_article_take(&article->text, g_strdup("Moss grows slowly."));
        bool same_page = false;
        g_autoptr(LsReading) reading = ls_verdict_on_landing(ls_reading_from_article(article), &link,
                                                             "https://example.com/story", &same_page);
        g_assert_true(same_page == (kind == LS_PAGE_ARTICLE));
        g_assert_true((*reading->fetched.text_content != '\0') == (reading->outcome <= LS_OUTCOME_PARTIAL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdict/retries", test_retries_grow_and_last_a_day);
    g_test_add_func("/verdict/retry-after", test_retry_after);
    g_test_add_func("/verdict/same-page", test_only_an_article_is_the_same_page);
    return g_test_run();
}
