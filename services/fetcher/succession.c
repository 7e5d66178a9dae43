/* A page that is held back wrongly costs a click, and the user is told. One that is let through wrongly hides
 * the article, perhaps for years. So a new page has to show some sign of being the old one. */
#include "services/fetcher/succession.h"

#include "common/text.h"
#include "common/url.h"
#include "services/fetcher/landing.h"
#include "subjects/words/scan.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COMPARED = 30000, /* words, since this runs on the main loop */
    PHRASE_WORDS = 3,
    TELLING_BYTES = 4, /* shorter words are in every title */
    TOPIC_LETTERS = 5, /* and these in every text */
    STUB_WORDS = 50,   /* "Loading", or "We will be back soon" */
    NOTICE_WORDS = 100,
    SLIGHT_LOSS_WORDS = 40,
};

#define SHARED_PHRASES 0.3
#define SHARED_TITLE 0.6
#define SHARED_TOPIC 0.2 /* bench/judge-pages.c shows what this holds back */

/* A set of hashes. */
typedef GHashTable Set;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Set, g_hash_table_unref)

typedef struct {
    guint length; /* in words */
    Set *phrases;
    Set *words;        /* the telling ones */
    Set *title;        /* likewise */
    GHashTable *topic; /* how often each long word comes, by its hash */
} Profile;

static void add_if_telling(Set *words, const LsWord *word)
{
    if (word->length >= TELLING_BYTES && !g_ascii_isdigit(*word->text))
        g_hash_table_add(words, GUINT_TO_POINTER(g_str_hash(word->text)));
}

static void count_if_topical(GHashTable *counts, const LsWord *word)
{
    if (word->kind != LS_WORD_PAIR &&
        (g_utf8_strlen(word->text, -1) < TOPIC_LETTERS || g_ascii_isdigit(*word->text)))
        return;
    void *hash = GUINT_TO_POINTER(g_str_hash(word->text));
    g_hash_table_insert(counts, hash,
                        GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, hash)) + 1));
}

static Set *telling_words(const char *text)
{
    Set *words = g_hash_table_new(NULL, NULL);
    for (LsWord word = LS_WORDS_OF(text); ls_word_next(&word);)
        add_if_telling(words, &word);
    return words;
}

static Profile profile_of(const Ls__ContentFetched *page)
{
    Profile profile = { 0, g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                        telling_words(page->title), g_hash_table_new(NULL, NULL) };
    guint last[PHRASE_WORDS] = { 0 };
    for (LsWord word = LS_WORDS_OF(page->text_content); ls_word_next(&word);) {
        if (++profile.length > MOST_COMPARED)
            continue;
        add_if_telling(profile.words, &word);
        count_if_topical(profile.topic, &word);
        guint phrase = 0;
        for (size_t i = 0; i < PHRASE_WORDS; i++) {
            last[i] = i + 1 < PHRASE_WORDS ? last[i + 1] : g_str_hash(word.text);
            phrase = phrase * 1000003 + last[i];
        }
        g_hash_table_add(profile.phrases, GUINT_TO_POINTER(phrase));
    }
    return profile;
}

static void clear_profile(Profile *profile)
{
    g_hash_table_unref(profile->phrases);
    g_hash_table_unref(profile->words);
    g_hash_table_unref(profile->title);
    g_hash_table_unref(profile->topic);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, clear_profile)

/* How much of @part is in @whole, from 0 to 1. */
static double share(Set *part, Set *whole)
{
    guint found = 0;
    GHashTableIter each;
    void *hash;
    for (g_hash_table_iter_init(&each, part); g_hash_table_iter_next(&each, &hash, NULL);)
        found += g_hash_table_contains(whole, hash);
    return found / (double)MAX(g_hash_table_size(part), 1);
}

static double dot_product(GHashTable *counts, GHashTable *others)
{
    double sum = 0;
    GHashTableIter each;
    void *hash, *count;
    for (g_hash_table_iter_init(&each, counts); g_hash_table_iter_next(&each, &hash, &count);)
        sum += (double)GPOINTER_TO_UINT(count) * GPOINTER_TO_UINT(g_hash_table_lookup(others, hash));
    return sum;
}

/* The cosine of their counts, from 0 to 1: two texts on one subject dwell on the same words. */
static double likeness(GHashTable *counts, GHashTable *others)
{
    return dot_product(counts, others) /
           sqrt(MAX(dot_product(counts, counts) * dot_product(others, others), 1));
}

static bool is_much_shorter(const Profile *before, const Profile *after, guint times)
{
    return (after->length == 0 && before->length > 0) ||
           (times * after->length < before->length && before->length - after->length > SLIGHT_LOSS_WORDS);
}

static bool is_partial(const Ls__ContentFetched *page)
{
    return ls_outcome_of(page) == LS_OUTCOME_PARTIAL;
}

static bool went_astray(const LsLink *link, const Ls__ContentFetched *page)
{
    g_autofree char *landed = ls_url_normalize(page->final_url, NULL);
    return landed && ls_landing_judge(link->url_norm, landed, page->title) > LS_LANDING_MOVED;
}

/* What the link is about, apart from any fetch: the title that it was saved with, or its path. */
static Set *expected_words(const LsLink *link)
{
    const char *title = ls_text_or(link->page_title, link->title);
    if (!ls_is_empty(title))
        return telling_words(title);
    g_autofree char *slug = ls_landing_slug(link->url_norm);
    return telling_words(slug);
}

static bool is_about(Set *expected, const Profile *page)
{
    return g_hash_table_size(expected) >= 2 &&
           MAX(share(expected, page->title), share(expected, page->words)) >= SHARED_TITLE;
}

/* Whether what shows was never the page that was meant. */
static bool corrects(const LsLink *link, const Profile *before, const Profile *after)
{
    g_autoptr(Set) expected = expected_words(link);
    if (is_about(expected, before))
        return false;
    if (g_hash_table_size(expected) >= 2 && share(expected, after->title) >= SHARED_TITLE)
        return true;
    const char *host = strstr(link->url_norm, "://") + strlen("://");
    g_autoptr(Set) path = telling_words(host + strcspn(host, "/"));
    return before->length < STUB_WORDS && after->length > 3 * before->length &&
           share(before->title, path) < SHARED_TITLE;
}

static bool keeps_title(const Ls__ContentFetched *shown, const Ls__ContentFetched *fresh,
                        const Profile *before, const Profile *after)
{
    return (*shown->title && g_str_equal(shown->title, fresh->title)) ||
           MIN(share(before->title, after->title), share(after->title, before->title)) >= SHARED_TITLE;
}

/* A title proves nothing alone: those who buy a domain for its links keep the titles, over a text that has
 * nothing to do with them. A stub has no topic but its title's. */
static bool keeps_topic(const Profile *before, const Profile *after)
{
    if (before->length >= STUB_WORDS)
        return likeness(before->topic, after->topic) >= SHARED_TOPIC;
    return g_hash_table_size(before->title) < 2 || share(before->title, before->words) < SHARED_TITLE ||
           share(before->title, after->words) >= 1 - SHARED_TITLE;
}

static bool is_same_site(const Ls__ContentFetched *shown, const Ls__ContentFetched *fresh)
{
    return (*shown->site_name && g_str_equal(shown->site_name, fresh->site_name)) ||
           (*shown->title && g_str_equal(shown->title, fresh->title));
}

LsHold ls_succession_judge(const LsLink *link, const Ls__ContentFetched *shown,
                           const Ls__ContentFetched *fresh)
{
    if (!*shown->text_content || g_str_equal(shown->text_content, fresh->text_content))
        return LS_HOLD_NONE;
    if (ls_outcome_of(fresh) == LS_OUTCOME_GONE)
        return LS_HOLD_UNRELATED;
    g_auto(Profile) before = profile_of(shown);
    g_auto(Profile) after = profile_of(fresh);
    /* A front page is meant to say something else every day. */
    bool is_index = ls_landing_is_index(link->url_norm);
    bool shorter = is_much_shorter(&before, &after, is_index ? 4 : 2);
    bool cut = is_partial(fresh) && !is_partial(shown);

    bool same_title = keeps_title(shown, fresh, &before, &after);
    bool related =
        MAX(share(before.phrases, after.phrases), share(after.phrases, before.phrases)) >= SHARED_PHRASES ||
        (same_title && keeps_topic(&before, &after)) || (is_index && is_same_site(shown, fresh));
    bool astray = went_astray(link, fresh);
    bool mends = !related && !shown->supplied && !astray && !cut &&
                 (went_astray(link, shown) || corrects(link, &before, &after)) &&
                 !(shorter && after.length < NOTICE_WORDS);
    if (mends)
        return LS_HOLD_NONE;
    /* A wall or an apology is no sign that the page has gone. */
    if (cut || (shorter && (related || same_title || after.length < NOTICE_WORDS)))
        return LS_HOLD_POORER;
    /* What was supplied may be from behind a sign-in, where no fetch gets to see it. */
    if (shown->supplied)
        return LS_HOLD_OUTRANKED;
    return related ? LS_HOLD_NONE : LS_HOLD_UNRELATED;
}

LsHold ls_succession_judge_rereading(const Ls__ContentFetched *shown, const Ls__ContentFetched *fresh)
{
    g_auto(Profile) before = profile_of(shown);
    g_auto(Profile) after = profile_of(fresh);
    return is_much_shorter(&before, &after, 2) ? LS_HOLD_POORER : LS_HOLD_NONE;
}
