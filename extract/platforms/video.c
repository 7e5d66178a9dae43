#include "extract/platforms/video.h"

#include "extract/html/entities.h"
#include "extract/meta/date.h"
#include "extract/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CHAPTERS = 500,
    MAX_MENTIONS = 8,
    MAX_DATA = 4 * 1024 * 1024,
    LONGEST_VIDEO = 1000 * 3600,
    /* A page with more words than this beyond the video's description has an article or a transcript. */
    WORDS_AROUND_A_VIDEO = 100,
};

static void append_time(GString *markup, double seconds)
{
    int whole = (int)CLAMP(seconds, 0, LONGEST_VIDEO);
    if (whole >= 3600)
        g_string_append_printf(markup, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
    else
        g_string_append_printf(markup, "%d:%02d", whole / 60, whole % 60);
}

/* Plain text, with its lines kept and its addresses made links. */
static void append_description(GString *markup, const char *text)
{
    g_string_append(markup, "<p>");
    while (text && *text) {
        size_t length = strcspn(text, " \n");
        g_autofree char *word = g_markup_escape_text(text, (gssize)length);
        if (g_str_has_prefix(word, "https://") || g_str_has_prefix(word, "http://"))
            g_string_append_printf(markup, "<a href=\"%s\">%s</a>", word, word);
        else
            g_string_append(markup, word);
        text += length;
        if (*text)
            g_string_append(markup, *text++ == '\n' ? "<br>" : " ");
    }
    g_string_append(markup, "</p>");
}

static void append_chapter(GString *chapters, double start, const char *name)
{
    if (!name)
        return;
    append_time(g_string_append(chapters, "<li>"), start);
    ls_entities_escape(g_string_append_c(chapters, ' '), name);
    g_string_append(chapters, "</li>");
}

static GString *write_video(double seconds, const char *description, const GString *chapters)
{
    GString *markup = g_string_new(NULL);
    if (seconds >= 1) {
        append_time(g_string_append(markup, "<p>Duration: "), seconds);
        g_string_append(markup, "</p>");
    }
    append_description(markup, description);
    if (chapters->len)
        g_string_append_printf(markup, "<h2>Chapters</h2><ul>%s</ul>", chapters->str);
    return markup;
}

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void take_line(char **field, const char *text)
{
    ls_article_take(field, ls_text_line(text, LS_TEXT_LINE_BYTES));
}

/* The object that follows the next @name in @rest, which moves past what was read. NULL if none does. */
static json_t *next_object(LsSpan *rest, const char *name)
{
    const char *end = rest->start + rest->length, *at = memmem(rest->start, rest->length, name, strlen(name));
    at = at ? at + strlen(name) : end;
    while (at < end && strchr("\"] =:", *at))
        at++;
    json_error_t read = { 0 };
    json_t *object =
        at < end && *at == '{'
            ? json_loadb(at, MIN(end - at, MAX_DATA), JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &read)
            : NULL;
    at += CLAMP(read.position, 0, end - at);
    *rest = (LsSpan){ at, end - at };
    return object;
}

static GString *youtube_chapters(LsSpan rest)
{
    GString *chapters = g_string_new(NULL);
    double previous = -1;
    for (int i = 0; i < MAX_CHAPTERS && rest.length; i++) {
        json_auto_t *chapter = next_object(&rest, "\"chapterRenderer");
        double start = json_number_value(json_object_get(chapter, "timeRangeStartMillis")) / 1000;
        if (!chapter || start <= previous)
            break;
        append_chapter(chapters, start, string_at(json_object_get(chapter, "title"), "simpleText"));
        previous = start;
    }
    return chapters;
}

/* The channel's name is also in a <link itemprop=name>, which the parsed page lacks. */
static char *linked_name(LsSpan source)
{
    LsScanner scanner = { source.start, source.start + source.length };
    for (LsToken token; ls_scan(&scanner, &token);)
        if (token.tag == LS_TAG_LINK && ls_token_says(&token, LS_ATTR_ITEMPROP, "name") &&
            ls_token_has(&token, LS_ATTR_CONTENT))
            return ls_entities_decode(token.values[LS_ATTR_CONTENT]);
    return NULL;
}

static GString *read_youtube(LsSpan source, LsArticle *article)
{
    json_auto_t *player = NULL;
    LsSpan rest = source;
    for (int i = 0; i < MAX_MENTIONS && !player; i++)
        player = next_object(&rest, "ytInitialPlayerResponse");
    const json_t *details = json_object_get(player, "videoDetails");
    if (!json_is_object(details))
        return NULL;

    const char *author = string_at(details, "author"), *length = string_at(details, "lengthSeconds");
    const json_t *facts =
        json_object_get(json_object_get(player, "microformat"), "playerMicroformatRenderer");
    g_autofree char *channel = author ? g_strdup(author) : linked_name(source);
    take_line(&article->author, channel);
    take_line(&article->title, string_at(details, "title"));
    ls_article_take(&article->published, ls_date_find(string_at(facts, "publishDate")));
    g_autoptr(GString) chapters = youtube_chapters(source);
    return write_video(length ? (double)strtol(length, NULL, 10) : 0, string_at(details, "shortDescription"),
                       chapters);
}

/* Of a duration such as PT1H2M3S. */
static double seconds_in(const char *duration)
{
    double seconds = 0;
    for (const char *at = duration ? strchr(duration, 'T') : NULL; at && *at && g_ascii_isdigit(at[1]);) {
        char *unit = NULL;
        double count = g_ascii_strtod(at + 1, &unit);
        seconds += count * (*unit == 'H' ? 3600 : *unit == 'M' ? 60 : 1);
        at = unit;
    }
    return seconds;
}

static GString *read_declared(const LsLinkedData *linked, LsArticle *article)
{
    const char *raw = string_at(linked->video, "description");
    g_autofree char *description = raw ? ls_entities_decode((LsSpan){ raw, strlen(raw) }) : NULL;
    if (!description ||
        article->word_count > ls_text_count_words(description, strlen(description)) + WORDS_AROUND_A_VIDEO)
        return NULL;

    g_autoptr(GString) chapters = g_string_new(NULL);
    const json_t *clips = json_object_get(linked->video, "hasPart");
    for (size_t i = 0; i < MIN(json_array_size(clips), MAX_CHAPTERS); i++) {
        const json_t *clip = json_array_get(clips, i);
        append_chapter(chapters, json_number_value(json_object_get(clip, "startOffset")),
                       string_at(clip, "name"));
    }
    take_line(&article->author, linked->video_author);
    ls_article_take(&article->published, ls_date_find(string_at(linked->video, "uploadDate")));
    return write_video(seconds_in(string_at(linked->video, "duration")), description, chapters);
}

GString *ls_video_markup(const LsDocument *document, const LsDeclared *declared, LsArticle *article)
{
    const char *type = declared->meta[LS_META_TYPE], *title = declared->meta[LS_META_TITLE];
    bool is_video = type && g_str_has_prefix(type, "video");
    GString *markup = is_video || (title && g_str_has_suffix(title, "YouTube"))
                          ? read_youtube((LsSpan){ document->bytes, document->length }, article)
                          : NULL;
    if (!markup && declared->linked.video && (is_video || declared->linked.subject <= LS_SUBJECT_PAGE))
        return read_declared(&declared->linked, article);
    return markup;
}
