#include "services/fetcher/succession.h"
#include "services/fetcher/signs.h"
#include "services/fetcher/verdict.h"

#define OPAQUE "https://example.com/p/8231"
#define TELLING "https://example.com/2020/growing-moss-on-stone-walls"
#define FRONT "https://example.com/"

typedef struct {
    const char *title;
    const char *topic; /* each has its own words */
    guint from, to;    /* which of them */
    const char *outcome;
    const char *final_url;
    const char *site_name;
    bool supplied;
    bool has_heading; /* the text repeats the title */
} Page;

static const Page article = { "Growing moss on stone walls", "moss", 0, 600 };
static const Page casino = { "Best online casino bonus", "slots", 0, 900 };
static const Page stub = { "Back soon", "sorry", 0, 12 };

/* Its text is the caller's to free. */
static Ls__ContentFetched content_of(Page page, const char *url)
{
    GString *text = g_string_new(NULL);
    for (guint i = page.from; i < page.to; i++)
        g_string_append_printf(text, "%s%u %s%s ", page.topic, i, i % 20 ? "" : "about",
                               i % 20 ? "" : page.topic);
    if (page.has_heading)
        g_string_append_printf(text, "%s ", page.title);
    if (g_str_equal(page.topic, "moss") && page.to > 0)
        g_string_append(text, "growing moss on stone walls");
    Ls__ContentFetched content = LS__CONTENT_FETCHED__INIT;
    content.title = (char *)page.title;
    content.text_content = g_string_free(text, FALSE);
    content.outcome = (char *)(page.outcome ? page.outcome : "ok");
    content.final_url = (char *)(page.final_url ? page.final_url : url);
    content.site_name = (char *)(page.site_name ? page.site_name : "");
    content.supplied = page.supplied;
    return content;
}

typedef struct {
    const char *what, *url;
    Page shown, fresh;
    LsHold hold;
} Case;

static void judge_all(const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const LsLink link = { .url_norm = (char *)cases[i].url };
        Ls__ContentFetched shown = content_of(cases[i].shown, cases[i].url);
        Ls__ContentFetched fresh = content_of(cases[i].fresh, cases[i].url);
        LsHold hold = ls_succession_judge(&link, &shown, &fresh);
        if (hold != cases[i].hold)
            g_test_fail_printf("%s: \"%s\"", cases[i].what, ls_hold_name(hold));
        g_free(shown.text_content);
        g_free(fresh.text_content);
    }
}

static void test_succession(void)
{
    const Case cases[] = {
        { "the same", OPAQUE, article, article, LS_HOLD_NONE },
        { "extended and renamed", OPAQUE, article, { "Green patience", "moss", 0, 4000 }, LS_HOLD_NONE },
        { "half rewritten", OPAQUE, article, { "Green patience", "moss", 300, 900 }, LS_HOLD_NONE },
        { "all rewritten", OPAQUE, article, { "Growing moss on walls", "moss", 700, 1200 }, LS_HOLD_NONE },
        { "moved", TELLING, article, { article.title, "moss", 0, 590, .final_url = OPAQUE }, LS_HOLD_NONE },
        { "sold", OPAQUE, article, casino, LS_HOLD_UNRELATED },
        { "sold, with a telling address", TELLING, article, casino, LS_HOLD_UNRELATED },
        { "sold with its title", TELLING, article, { article.title, "slots", 0, 900 }, LS_HOLD_UNRELATED },
        { "sold, and short", TELLING, { article.title, "moss", 0, 20 }, casino, LS_HOLD_UNRELATED },
        { "sold after a teaser",
          OPAQUE,
          { article.title, "moss", 0, 80, "partial" },
          casino,
          LS_HOLD_UNRELATED },
        { "parked", OPAQUE, article, { "For sale", "sale", 0, 30, "gone" }, LS_HOLD_UNRELATED },
        { "a teaser", OPAQUE, article, { article.title, "moss", 0, 500, "partial" }, LS_HOLD_POORER },
        { "a teaser unawares", OPAQUE, article, { article.title, "moss", 0, 150 }, LS_HOLD_POORER },
        { "a wall", OPAQUE, article, { "Subscribe", "offer", 0, 60 }, LS_HOLD_POORER },
        { "no text", OPAQUE, stub, { "", "", 0, 0 }, LS_HOLD_POORER },
        { "whole after a teaser",
          OPAQUE,
          { article.title, "moss", 0, 80, "partial" },
          article,
          LS_HOLD_NONE },
        { "after a stub", OPAQUE, stub, article, LS_HOLD_NONE },
        { "after no text", OPAQUE, { "", "", 0, 0 }, article, LS_HOLD_NONE },
        { "after a casino", TELLING, casino, article, LS_HOLD_NONE },
        { "after a front page",
          OPAQUE,
          { "Home", "news", 0, 3000, .final_url = FRONT },
          article,
          LS_HOLD_NONE },
        { "a front page, next day",
          FRONT,
          { "Daily", "monday", 0, 900 },
          { "Daily", "tuesday", 0, 400 },
          LS_HOLD_NONE },
        { "a front page, made anew",
          FRONT,
          { "Fast widgets", "fast", 0, 300, .site_name = "Acme" },
          { "Clever gadgets", "clever", 0, 300, .site_name = "Acme" },
          LS_HOLD_NONE },
        { "a front page, sold",
          FRONT,
          { "Fast widgets", "fast", 0, 300, .site_name = "Acme" },
          casino,
          LS_HOLD_UNRELATED },
        { "over what was supplied",
          OPAQUE,
          { article.title, "moss", 0, 590, .supplied = true },
          article,
          LS_HOLD_OUTRANKED },
    };
    judge_all(cases, G_N_ELEMENTS(cases));
}

static void test_title_proves_nothing(void)
{
    const Case cases[] = {
        { "sold with its title as a heading",
          OPAQUE,
          article,
          { article.title, "slots", 0, 900, .has_heading = true },
          LS_HOLD_UNRELATED },
        { "sold with a short title",
          OPAQUE,
          { "Moss", "moss", 0, 600 },
          { "Moss", "slots", 0, 900 },
          LS_HOLD_UNRELATED },
        { "sold with a title that the text lacks",
          OPAQUE,
          { "Green patience", "moss", 0, 600 },
          { "Green patience", "slots", 0, 900 },
          LS_HOLD_UNRELATED },
        { "a wordy wall under the title",
          OPAQUE,
          article,
          { article.title, "offer", 0, 150 },
          LS_HOLD_POORER },
        { "whole after its title alone", TELLING, { article.title, "loading", 0, 5 }, article, LS_HOLD_NONE },
    };
    judge_all(cases, G_N_ELEMENTS(cases));
}

static LsSign sign_of_status(guint status, GTimeSpan retry_after)
{
    g_autoptr(LsReading) reading = ls_verdict_on_status(status);
    reading->fetched.http_status = status;
    const char *reason;
    return ls_sign_of(&(LsLink){ .url_norm = OPAQUE }, NULL, &(LsFetchResult){ reading, retry_after },
                      &reason);
}

static void test_signs(void)
{
    g_assert_cmpint(sign_of_status(404, 0), ==, LS_SIGN_GONE);
    g_assert_cmpint(sign_of_status(410, 0), ==, LS_SIGN_GONE);
    g_assert_cmpint(sign_of_status(403, 0), ==, LS_SIGN_GUARDED);
    g_assert_cmpint(sign_of_status(429, 0), ==, LS_SIGN_GUARDED);
    g_assert_cmpint(sign_of_status(503, G_TIME_SPAN_HOUR), ==, LS_SIGN_GUARDED);
    g_assert_cmpint(sign_of_status(503, 0), ==, LS_SIGN_SILENT);
    g_assert_cmpint(sign_of_status(407, 0), ==, LS_SIGN_NONE);
}

static void test_silence_must_last(void)
{
    const GTimeSpan day = G_TIME_SPAN_DAY;
    const LsLink alive = { .life = LS_LIFE_ALIVE };
    const LsLink failing = { .life = LS_LIFE_FAILING, .life_since = 10 * day };
    const LsLink dead = { .life = LS_LIFE_DEAD, .life_since = 10 * day };
    g_assert_cmpint(ls_life_after(&alive, LS_SIGN_SILENT, 10 * day, day), ==, LS_LIFE_FAILING);
    g_assert_cmpint(ls_life_after(&failing, LS_SIGN_SILENT, 11 * day - 1, day), ==, LS_LIFE_FAILING);
    g_assert_cmpint(ls_life_after(&failing, LS_SIGN_SILENT, 11 * day, day), ==, LS_LIFE_DEAD);
    g_assert_cmpint(ls_life_after(&failing, LS_SIGN_NONE, 20 * day, day), ==, LS_LIFE_FAILING);
    g_assert_cmpint(ls_life_after(&failing, LS_SIGN_GUARDED, 20 * day, day), ==, LS_LIFE_ALIVE);
    g_assert_cmpint(ls_life_after(&dead, LS_SIGN_GUARDED, 20 * day, day), ==, LS_LIFE_DEAD);
    g_assert_cmpint(ls_life_after(&dead, LS_SIGN_SILENT, 10 * day, day), ==, LS_LIFE_DEAD);
    g_assert_cmpint(ls_life_after(&dead, LS_SIGN_THERE, 10 * day, day), ==, LS_LIFE_ALIVE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/succession/pairs", test_succession);
    g_test_add_func("/succession/title-proves-nothing", test_title_proves_nothing);
    g_test_add_func("/succession/signs", test_signs);
    g_test_add_func("/succession/silence-must-last", test_silence_must_last);
    return g_test_run();
}
