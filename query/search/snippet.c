/* Showing why an entry was found. Marks are data, never markup: a text is an array of {"text", "match"}. */
#include "common/text.h"
#include "query/search/match.h"
#include "subjects/words/stem.h"

#include <string.h>

#define SNIPPET_BYTES 220
#define LEAD_BYTES 50
#define ELLIPSIS "\u2026"

typedef struct {
    const GPtrArray *sought;
    const char *const *language;
    /* The place that has the most of them close together. */
    const char *text;
    const char *place;
    int found;
} Marker;

/* The end of the longest match at @word, or NULL. Each leaf that matches sets its bit in @seen. */
static const char *match_any(const Marker *marker, const LsWord *word, guint64 *seen)
{
    const char *longest = NULL;
    for (guint i = 0; i < marker->sought->len; i++) {
        const char *end = ls_match_at(marker->sought->pdata[i], word, marker->language);
        if (end)
            *seen |= 1ULL << MIN(i, 63);
        if (end && (!longest || end > longest))
            longest = end;
    }
    return longest;
}

static void consider(Marker *marker, const char *text)
{
    const char *place = NULL;
    guint64 near = 0;
    LsWord word = LS_WORDS_OF(ls_text_or(text, ""));
    while (marker->found < (int)marker->sought->len && ls_word_next(&word) &&
           word.start - text < LS_SEARCHED_BYTES) {
        guint64 here = 0;
        if (!match_any(marker, &word, &here))
            continue;
        if (!place || word.end - place > SNIPPET_BYTES - LEAD_BYTES) {
            place = word.start;
            near = 0;
        }
        near |= here;
        if (__builtin_popcountll(near) > marker->found)
            *marker = (Marker){ marker->sought, marker->language, text, place, __builtin_popcountll(near) };
    }
}

/* One line around @place, cut at spaces where the text has any. */
static char *excerpt(const char *text, const char *place)
{
    const char *start = place;
    while (start > text && place - start < LEAD_BYTES)
        start = g_utf8_prev_char(start);
    const char *gap = start > text ? strpbrk(start, " \n") : NULL;
    start = gap && gap < place ? gap + 1 : start;

    const char *end = start + ls_text_fit(start, SNIPPET_BYTES);
    gap = *end ? memrchr(place, ' ', (size_t)(end - place)) : NULL;
    end = gap && end - gap < LEAD_BYTES ? gap : end;

    GString *line = g_string_new(start > text ? ELLIPSIS : "");
    for (const char *at = start; at < end; at++)
        if (!g_ascii_isspace(*at) || at == start || !g_ascii_isspace(at[-1]))
            g_string_append_c(line, g_ascii_isspace(*at) ? ' ' : *at);
    return g_string_free(g_string_append(line, *end ? ELLIPSIS : ""), FALSE);
}

static void add_part(json_t *parts, const char *start, const char *end, bool match)
{
    if (end > start)
        json_array_append_new(parts,
                              json_pack("{s:s%, s:b}", "text", start, (size_t)(end - start), "match", match));
}

static json_t *mark(const Marker *marker, const char *text)
{
    json_t *parts = json_array();
    const char *done = text;
    guint64 seen = 0;
    for (LsWord word = LS_WORDS_OF(text); ls_word_next(&word);) {
        const char *end = match_any(marker, &word, &seen);
        if (!end || end <= done)
            continue;
        add_part(parts, done, word.start, false);
        add_part(parts, MAX(done, word.start), end, true);
        done = end;
    }
    add_part(parts, done, done + strlen(done), false);
    return parts;
}

static void add_marked(const Marker *marker, json_t *item)
{
    g_autofree char *line = excerpt(marker->text, marker->place);
    json_object_set_new(item, "snippet", mark(marker, line));
    json_object_set_new(item, "marked_title", mark(marker, ls_json_text(item, "title")));
}

void ls_match_mark(const GPtrArray *sought, json_t *entry)
{
    static const char *const keys[] = { "description",  "summary_short",    "text_content",
                                        "summary_long", "page_description", NULL };
    const char *summary =
        ls_text_or(ls_json_text(entry, "summary_short"), ls_json_text(entry, "text_content"));
    summary = ls_text_or(summary, "");
    Marker marker = { sought, ls_stem_language(ls_json_text(entry, "language")), summary, summary };

    consider(&marker, ls_json_text(entry, "note"));
    const json_t *annotations = json_object_get(entry, "annotations");
    for (size_t i = 0; i < json_array_size(annotations); i++) {
        consider(&marker, ls_json_text(json_array_get(annotations, i), "note"));
        consider(&marker, ls_json_text(json_array_get(annotations, i), "quote"));
    }
    const json_t *findings = json_object_get(entry, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        consider(&marker, ls_json_text(json_array_get(findings, i), "title"));
        consider(&marker, ls_json_text(json_array_get(findings, i), "text"));
    }
    for (const char *const *key = keys; *key; key++)
        consider(&marker, ls_json_text(entry, *key));

    add_marked(&marker, entry);
    json_object_del(entry, "text_content");
    json_object_del(entry, "annotations");
    json_object_del(entry, "findings");
}

void ls_match_mark_texts(const GPtrArray *sought, const LsSearchable *searchable, json_t *item)
{
    Marker marker = { sought, searchable->language, "", "" };
    for (guint i = 0; i < searchable->texts->len; i++) {
        const LsFieldText *part = &g_array_index(searchable->texts, LsFieldText, i);
        if (part->field != LS_FIELD_NOTES)
            continue;
        if (!*marker.text)
            marker.text = marker.place = part->text;
        consider(&marker, part->text);
    }
    marker.place = *marker.text ? marker.place : marker.text;
    add_marked(&marker, item);
}
