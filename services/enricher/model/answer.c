#include "services/enricher/model/answer.h"

#include "common/error.h"
#include "common/json.h"
#include "common/text.h"
#include "services/enricher/plain.h"
#include "subjects/tags/slug.h"

#include <string.h>

#define MOST_TAGS_READ 40
#define TAG_CHARACTERS 48
#define TAG_WORDS 5
#define MOST_FALSE_STARTS 64 /* each may read to the end of the content */
#define QUOTED_CHARACTERS 100

static const char *const reasoning_marks[][2] = {
    { "<think>", "</think>" },
    { "<thinking>", "</thinking>" },
    { "<thought>", "</thought>" },
    { "[THINK]", "[/THINK]" },
};

LsAnswer *ls_answer_new(void)
{
    LsAnswer *answer = g_new0(LsAnswer, 1);
    answer->tags = g_ptr_array_new_with_free_func(g_free);
    return answer;
}

void ls_answer_free(LsAnswer *answer)
{
    if (!answer)
        return;
    g_ptr_array_unref(answer->tags);
    g_free(answer->summary_short);
    g_free(answer->summary_long);
    g_free(answer);
}

/* Moves past any reasoning that begins at @p. A closing mark alone means that the server's template
 * opened it, so that everything found so far was reasoning. */
static const char *skip_reasoning(const char *p, json_t **found)
{
    for (size_t i = 0; i < G_N_ELEMENTS(reasoning_marks); i++) {
        if (g_str_has_prefix(p, reasoning_marks[i][0])) {
            const char *end = strstr(p, reasoning_marks[i][1]);
            return end ? end + strlen(reasoning_marks[i][1]) : p + strlen(p);
        }
        if (g_str_has_prefix(p, reasoning_marks[i][1]))
            g_clear_pointer(found, json_decref);
    }
    return p + 1;
}

/* The last object with "tags", since a model that repeats the format does so before it answers. */
static json_t *find_object(const char *content, bool *saw_json)
{
    json_t *found = NULL;
    guint false_starts = 0;
    for (const char *p = content; *(p += strcspn(p, "{<[")) && false_starts < MOST_FALSE_STARTS;) {
        if (*p != '{') {
            p = skip_reasoning(p, &found);
            continue;
        }
        size_t length = 0;
        json_t *object = ls_json_parse_answer(p, &length);
        *saw_json |= object != NULL;
        if (json_object_get(object, "tags")) {
            json_decref(found);
            found = object;
            p += length;
        } else {
            json_decref(object);
            false_starts++;
            p++;
        }
    }
    return found;
}

static bool is_tag(const char *slug)
{
    guint words = 1;
    bool has_letter = false;
    for (const char *p = slug; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (!g_unichar_isalnum(c) && !g_unichar_ismark(c) && !g_utf8_strchr("-+#.&/'’・", -1, c))
            return false;
        has_letter |= g_unichar_isalnum(c);
        words += c == '-';
    }
    return has_letter && words <= TAG_WORDS && g_utf8_strlen(slug, -1) <= TAG_CHARACTERS;
}

/* The slug, but for the letters that case folding would misspell, such as "ß". NULL if it is no tag. */
static char *tidy_tag(const char *name)
{
    if (!name || strlen(name) > LS_TAG_MAX_BYTES)
        return NULL;
    g_autofree char *slug = ls_tag_slug(name);
    if (!is_tag(slug))
        return NULL;
    g_autofree char *lower = g_strdelimit(g_utf8_strdown(name, -1), " _", '-');
    g_autofree char *folded = g_utf8_casefold(lower, -1);
    return g_str_equal(folded, slug) ? g_steal_pointer(&lower) : g_steal_pointer(&slug);
}

static const char *text_field(const json_t *object, const char *name)
{
    return ls_text_or(ls_json_text(object, name), "");
}

static LsAnswer *read_object(const json_t *object)
{
    LsAnswer *answer = ls_answer_new();
    const json_t *tags = json_object_get(object, "tags");
    for (size_t i = 0; i < MIN(json_array_size(tags), MOST_TAGS_READ); i++) {
        char *tag = tidy_tag(json_string_value(json_array_get(tags, i)));
        if (tag)
            g_ptr_array_add(answer->tags, tag);
    }
    answer->summary_short = ls_plain_text(text_field(object, "summary_short"), LS_SUMMARY_SHORT_CHARACTERS);
    answer->summary_long = ls_plain_text(text_field(object, "summary_long"), LS_SUMMARY_LONG_CHARACTERS);
    answer->language = ls_language_parse(text_field(object, "language"));
    return answer;
}

LsAnswer *ls_answer_parse(const char *content, GError **error)
{
    /* Models break lines inside strings, which JSON forbids. */
    g_autofree char *flat = g_strdelimit(g_strdup(content), "\n\r\t", ' ');
    bool saw_json = false;
    g_autoptr(json_t) object = find_object(flat, &saw_json);
    const char *fault = object ? "has no usable tag" : saw_json ? "has no \"tags\"" : "is not a JSON object";
    g_autoptr(LsAnswer) answer = read_object(object);
    if (answer->tags->len)
        return g_steal_pointer(&answer);

    g_autofree char *quoted = ls_plain_text(flat, QUOTED_CHARACTERS);
    ls_fail(error, LS_ERROR_INVALID, "the model's answer %s: %s", fault, ls_text_or(quoted, "(nothing)"));
    return NULL;
}
