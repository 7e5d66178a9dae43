#include "reader/reading.h"

#include "common/config.h"
#include "files/store.h"

static const struct {
    LsOutcome outcome;
    const char *error;
} verdicts[] = {
    [LS_PAGE_ARTICLE] = { LS_OUTCOME_OK },
    [LS_PAGE_LISTING] = { LS_OUTCOME_OK },
    [LS_PAGE_TEASER] = { LS_OUTCOME_PARTIAL },
    [LS_PAGE_CHALLENGE] = { LS_OUTCOME_BLOCKED, "the site answered with a bot check" },
    [LS_PAGE_CONSENT] = { LS_OUTCOME_BLOCKED, "the site answered with a consent page" },
    [LS_PAGE_SIGN_IN] = { LS_OUTCOME_BLOCKED, "the site answered with a sign-in page" },
    [LS_PAGE_NOT_FOUND] = { LS_OUTCOME_GONE, "the site says that there is no such page" },
    [LS_PAGE_PARKED] = { LS_OUTCOME_GONE, "the domain is parked" },
    [LS_PAGE_EMPTY] = { LS_OUTCOME_FAILED,
                        "the page has no text without its scripts; open it and save it from the browser" },
};

LsReading *ls_reading_new(LsOutcome outcome, const char *error)
{
    LsReading *reading = g_new0(LsReading, 1);
    ls__content_fetched__init(&reading->fetched);
    reading->outcome = outcome;
    reading->fetched.outcome = (char *)ls_outcome_name(outcome);
    reading->fetched.wants_pictures = (outcome == LS_OUTCOME_OK || outcome == LS_OUTCOME_PARTIAL) &&
                                      ls_setting_is_on("LIFESTREAM_PICTURES") && ls_files_are_kept();
    reading->error = g_strdup(error);
    if (error)
        reading->fetched.fetch_error = reading->error;
    return reading;
}

LsReading *ls_reading_from_article(LsArticle *article)
{
    g_assert(article->kind < G_N_ELEMENTS(verdicts));
    LsReading *reading = ls_reading_new(verdicts[article->kind].outcome, verdicts[article->kind].error);
    reading->article = article;
    if (reading->error)
        return reading;

    Ls__ContentFetched *fetched = &reading->fetched;
    fetched->title = article->title;
    fetched->text_content = article->text;
    fetched->reading_html = article->html;
    fetched->truncated = article->truncated;
    fetched->author = article->author;
    fetched->published = article->published;
    fetched->site_name = article->site_name;
    fetched->description = article->description;
    fetched->keywords = article->keywords;
    fetched->section = article->section;
    fetched->language = article->language;
    fetched->canonical_url = article->canonical_url;
    fetched->image_url = article->image_url;
    fetched->icon_url = article->icon_url;
    fetched->word_count = article->word_count;
    return reading;
}

void ls_reading_free(LsReading *reading)
{
    if (!reading)
        return;
    g_clear_pointer(&reading->article, ls_article_free);
    g_free(reading->error);
    g_free(reading);
}
