#include "services/fetcher/parts.h"

#include <string.h>

#define LONGEST_TIME (2 * G_TIME_SPAN_MINUTE)

typedef struct {
    const LsLink *link;
    LsLane lane;
    LsSources *sources;
    LsArticle *whole;
    const char *url;
    guint count;
    gint64 deadline;
    GHashTable *lines; /* of the text so far */
    LsPartsDone done;
    void *data;
} Parts;

static void end(Parts *parts, const char *problem)
{
    parts->done(problem, parts->data);
    g_hash_table_unref(parts->lines);
    g_free(parts);
}

/* False if @text has no line that is new, as when a site answers any page number with its last page. */
static bool note_lines(Parts *parts, const char *text)
{
    g_autofree char **lines = g_strsplit(text, "\n", -1);
    bool any_new = false;
    for (char **line = lines; *line; line++)
        any_new |= g_hash_table_add(parts->lines, *line);
    return any_new;
}

static char *letters_of(const char *title)
{
    GString *letters = g_string_new(NULL);
    for (const char *at = title; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalpha(g_utf8_get_char(at)))
            g_string_append_unichar(letters, g_unichar_tolower(g_utf8_get_char(at)));
    return g_string_free(letters, false);
}

/* /posts/2 is followed by /posts/3 as /story/2 is by /story/3. Only the titles tell them apart, unless the
 * address says that it counts pages, or adds a number to the first part's. */
static bool belongs(const Parts *parts, const LsArticle *part, const char *url)
{
    g_autofree char *first = letters_of(parts->whole->title);
    g_autofree char *later = letters_of(part->title);
    g_autofree char *stem = g_strndup(parts->url, strcspn(parts->url, "?#"));
    char *extension = strrchr(strrchr(stem, '/'), '.');
    if (extension)
        *extension = '\0';
    return strstr(first, later) || strstr(later, first) || g_str_has_prefix(url, stem) ||
           g_regex_match_simple("page\\W?\\d", url, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool ls_parts_append(LsArticle *whole, const LsArticle *part)
{
    g_autofree char *text = g_strconcat(whole->text, "\n", part->text, NULL);
    g_autofree char *html = g_strconcat(whole->html, part->html, NULL);
    if (MAX(strlen(text), strlen(html)) > LS_PARTS_MAX_BYTES)
        return false;
    ls_article_take(&whole->text, g_steal_pointer(&text));
    ls_article_take(&whole->html, g_steal_pointer(&html));
    whole->word_count += part->word_count;
    return true;
}

static void go_on(Parts *parts, const char *next_url);

static const char *trouble_with(const LsReading *reading)
{
    if (reading->error)
        return reading->error;
    if (reading->outcome != LS_OUTCOME_OK)
        return "it is behind a paywall";
    return reading->article && *reading->article->text ? NULL : "it holds no text";
}

static void on_part(const LsFetchResult *result, void *data)
{
    Parts *parts = data;
    const LsReading *reading = result->reading;
    const LsArticle *part = reading->article;
    const char *trouble = trouble_with(reading);
    bool is_part =
        !trouble && belongs(parts, part, reading->fetched.final_url) && note_lines(parts, part->text);
    if (!trouble && !is_part && result->redirected)
        trouble = "the site sent another page in its place";
    if (trouble) {
        g_autofree char *problem =
            g_strdup_printf("part %u of the article is missing: %s", parts->count + 1, trouble);
        end(parts, problem);
    } else if (!is_part) {
        end(parts, NULL);
    } else {
        parts->count++;
        if (parts->sources)
            ls_sources_add(parts->sources, result->document, result->cut);
        parts->whole->truncated |= !ls_parts_append(parts->whole, part) || reading->fetched.truncated;
        go_on(parts, part->next_url);
    }
}

static void go_on(Parts *parts, const char *next_url)
{
    bool at_limit = parts->count >= LS_PARTS_MOST || g_get_monotonic_time() > parts->deadline;
    parts->whole->truncated |= *next_url && at_limit;
    if (*next_url && !parts->whole->truncated)
        ls_fetch_further(parts->link, next_url, parts->lane, on_part, parts);
    else
        end(parts, NULL);
}

void ls_parts_fetch(const LsLink *link, LsLane lane, LsSources *sources, LsArticle *article, const char *url,
                    LsPartsDone done, void *data)
{
    Parts *parts = g_new(Parts, 1);
    *parts = (Parts){
        .link = link,
        .lane = lane,
        .sources = sources,
        .whole = article,
        .url = url,
        .count = 1,
        .deadline = g_get_monotonic_time() + LONGEST_TIME,
        .lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .done = done,
        .data = data,
    };
    if (*article->next_url)
        note_lines(parts, article->text);
    go_on(parts, article->next_url);
}
