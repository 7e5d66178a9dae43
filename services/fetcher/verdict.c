#include "services/fetcher/verdict.h"

#include "common/url.h"
#include "extract/garbled.h"
#include "services/fetcher/landing.h"

#define LONGEST_DELAY (4 * G_TIME_SPAN_HOUR)
/* A longer page is more than a form or an apology, whatever its URL. */
#define NOTICE_WORDS 300
/* About a character in 200 words. */
#define DAMAGED_ONE_IN 400

static const struct {
    guint status;
    LsOutcome outcome;
    bool passing;
    const char *meaning;
} statuses[] = {
    { 401, LS_OUTCOME_BLOCKED, false, "the site asks for a password" },
    { 402, LS_OUTCOME_BLOCKED, false, "the site asks for payment" },
    { 403, LS_OUTCOME_BLOCKED, false, "the site refuses access" },
    { 404, LS_OUTCOME_GONE, false, "the site has no such page" },
    { 407, LS_OUTCOME_FAILED, true, "the proxy asks for a password" },
    { 408, LS_OUTCOME_FAILED, true, "the site timed out" },
    { 410, LS_OUTCOME_GONE, false, "the site has removed the page" },
    { 425, LS_OUTCOME_FAILED, true, "the site is not ready" },
    { 429, LS_OUTCOME_FAILED, true, "the site asks for fewer requests" },
    { 451, LS_OUTCOME_BLOCKED, false, "the site withholds the page for legal reasons" },
    { 501, LS_OUTCOME_FAILED, false, "the site does not support the request" },
    { 999, LS_OUTCOME_BLOCKED, false, "the site refuses programs" },
};

static LsReading *status_reading(guint status, LsOutcome outcome, bool passing, const char *meaning)
{
    g_autofree char *reason = g_strdup_printf("%s (HTTP %u)", meaning, status);
    LsReading *reading = ls_reading_new(outcome, reason);
    reading->passing = passing;
    return reading;
}

LsReading *ls_verdict_on_status(guint status)
{
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++)
        if (statuses[i].status == status)
            return status_reading(status, statuses[i].outcome, statuses[i].passing, statuses[i].meaning);
    bool passing = status / 100 == 5;
    return status_reading(status, LS_OUTCOME_FAILED, passing,
                          passing ? "the site has a fault" : "the site did not give the page");
}

static LsReading *overrule(LsReading *reading, LsOutcome outcome, const char *reason)
{
    LsReading *worse = ls_reading_new(outcome, reason);
    worse->article = g_steal_pointer(&reading->article);
    ls_reading_free(reading);
    return worse;
}

/* Whether the link holds what it found somewhere other than @landed. */
static bool has_other_content(const LsLink *link, const char *landed)
{
    g_autofree char *earlier = link->content ? ls_url_normalize(link->content->final_url, NULL) : NULL;
    return link->content && g_strcmp0(earlier, landed) != 0;
}

LsReading *ls_verdict_on_landing(LsReading *reading, const LsLink *link, const char *final_url,
                                 bool *same_page)
{
    *same_page = false;
    g_autofree char *landed = ls_url_normalize(final_url, NULL);
    const LsArticle *article = reading->article;
    if (!landed || !article || reading->error)
        return reading;

    LsLanding landing = ls_landing_judge(link->url_norm, landed, article->title);
    bool is_notice = article->word_count < NOTICE_WORDS;
    if (landing == LS_LANDING_WALL && is_notice)
        return overrule(reading, LS_OUTCOME_BLOCKED, "the site redirects to a sign-in or consent page");
    if (landing == LS_LANDING_MISSING && is_notice)
        return overrule(reading, LS_OUTCOME_GONE, "the site redirects to an error page");
    /* A front page is better than nothing, but must not take the place of the article that was here. */
    if (landing == LS_LANDING_INDEX && has_other_content(link, landed))
        return overrule(reading, LS_OUTCOME_GONE, LS_REDIRECTS_TO_INDEX);
    *same_page = landing == LS_LANDING_MOVED && article->kind == LS_PAGE_ARTICLE && *article->text;
    return reading;
}

LsReading *ls_verdict_on_whole(LsArticle *article, const char *problem)
{
    LsReading *reading = ls_reading_from_article(article);
    if (!problem && ls_text_is_garbled(article->text, DAMAGED_ONE_IN))
        problem = "some characters are garbled, since the page names no encoding or a wrong one";
    if (problem && reading->outcome == LS_OUTCOME_OK) {
        reading->outcome = LS_OUTCOME_PARTIAL;
        reading->fetched.outcome = (char *)ls_outcome_name(LS_OUTCOME_PARTIAL);
        reading->fetched.fetch_error = reading->error = g_strdup(problem);
    }
    return reading;
}

GTimeSpan ls_retry_delay(const LsRetryRules *rules, const LsWork *work, gint64 now, GTimeSpan asked,
                         double luck)
{
    GTimeSpan left = rules->give_up - (work->failing_since ? MAX(now - work->failing_since, 0) : 0);
    if (left <= 0)
        return -1;
    GTimeSpan delay = rules->first;
    for (guint i = 0; i < work->attempts && delay < LONGEST_DELAY; i++)
        delay = MIN(2 * delay, LONGEST_DELAY);
    delay += (GTimeSpan)((double)delay * luck / 2);
    /* The last try comes when the time is up, unless the site asked for longer. */
    return MAX(MIN(delay, left), MIN(asked, G_TIME_SPAN_DAY));
}
