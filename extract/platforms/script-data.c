#include "extract/platforms/script-data.h"

#include "extract/formats/formats.h"
#include "extract/html/entities.h"
#include "extract/text.h"

#include <jansson.h>
#include <string.h>

enum {
    MAX_DATA = 4 * 1024 * 1024, /* in all of a page's scripts */
    MAX_DEPTH = 24,
    LONGEST_ASSIGNMENT = 80,
    FEWEST_WORDS = 50,
};

static const char *const body_keys[] = { "articleBody",  "body_html",   "bodyHtml",
                                         "content_html", "contentHtml", "html",
                                         "body",         "content",     "markdown" };

typedef struct {
    const char *page_title;
    guint found;
    GString *body;
    char *title;
    bool bears_title;
} Search;

/* Editors store rich text as a tree, with the words in leaves named "text" or "value". */
static void append_leaves(GString *out, const json_t *node, int depth)
{
    if (!node || depth > MAX_DEPTH)
        return;
    const json_t *leaf = json_object_get(node, json_object_get(node, "text") ? "text" : "value");
    if (json_is_string(leaf))
        ls_entities_escape(out, json_string_value(leaf));
    append_leaves(out, json_object_get(node, "children"), depth + 1);
    append_leaves(out, json_object_get(node, "content"), depth + 1);
    for (size_t i = 0; i < json_array_size(node); i++) {
        const json_t *child = json_array_get(node, i);
        const char *type = json_string_value(json_object_get(child, "type"));
        type = type ? type : json_string_value(json_object_get(child, "nodeType"));
        if (depth == 0 || g_strcmp0(type, "paragraph") == 0)
            g_string_append(out, "<p>");
        append_leaves(out, child, depth + 1);
    }
}

static GString *markup_of(const json_t *value)
{
    if (json_is_string(json_object_get(value, "rendered")))
        value = json_object_get(value, "rendered");
    const char *text = json_string_value(value);
    if (text && (strstr(text, "</p>") || strstr(text, "<br")))
        return g_string_new(text);
    if (text) {
        LsDocument source = { .bytes = text, .length = strlen(text), .charset = "utf-8" };
        return ls_convert_markdown(&source, NULL).markup;
    }
    GString *markup = g_string_new(NULL);
    append_leaves(markup, json_is_object(value) ? json_object_get(value, "content") : value, 0);
    return markup;
}

/* Returns whether @body is long enough for an article. */
static bool consider(Search *search, const json_t *body, const char *title)
{
    g_autoptr(GString) markup = markup_of(body);
    if (!markup || ls_text_count_words(markup->str, markup->len) < FEWEST_WORDS)
        return false;
    g_autofree char *line = ls_text_line(title, LS_TEXT_LINE_BYTES);
    bool bears_title = line && strstr(search->page_title, line);
    if (search->found++ == 0 || (bears_title && (!search->bears_title || markup->len > search->body->len))) {
        g_string_assign(search->body, markup->str);
        g_free(search->title);
        search->title = g_steal_pointer(&line);
        search->bears_title = bears_title;
    }
    return true;
}

static void search_value(Search *search, json_t *value, int depth)
{
    if (depth > MAX_DEPTH)
        return;
    const json_t *title = json_object_get(value, json_object_get(value, "title") ? "title" : "headline");
    title = json_is_object(title) ? json_object_get(title, "rendered") : title;
    for (size_t i = 0; json_is_string(title) && i < G_N_ELEMENTS(body_keys); i++) {
        const json_t *body = json_object_get(value, body_keys[i]);
        if (body && consider(search, body, json_string_value(title)))
            return;
    }
    const char *key;
    json_t *child;
    json_object_foreach (value, key, child)
        search_value(search, child, depth + 1);
    for (size_t i = 0; i < json_array_size(value); i++)
        search_value(search, json_array_get(value, i), depth + 1);
}

/* Parsing is slow, and most data is settings, which have no title. */
static bool has_title(LsSpan script)
{
    return memmem(script.start, script.length, "\"title\"", strlen("\"title\"")) ||
           memmem(script.start, script.length, "\"headline\"", strlen("\"headline\""));
}

/* A script is data if it is JSON, or starts by assigning some. What is parsed counts against @room. */
static json_t *load_script(LsSpan script, size_t *room)
{
    const char *start = script.length > 0 && *script.start == '['
                            ? script.start
                            : memchr(script.start, '{', MIN(script.length, LONGEST_ASSIGNMENT));
    if (!start || !has_title(script))
        return NULL;
    json_error_t read = { 0 };
    json_t *data = json_loadb(start, script.start + script.length - start,
                              JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &read);
    *room -= MIN(*room, (size_t)read.position);
    return data;
}

GString *ls_script_data_markup(const LsDocument *document, LsArticle *article, bool is_empty)
{
    g_autoptr(GString) body = g_string_new(NULL);
    Search search = { .page_title = article->title, .body = body };
    LsScanner scanner = { document->bytes, document->bytes + document->length };
    size_t room = MAX_DATA;
    for (LsToken token; ls_scan(&scanner, &token);) {
        if (token.tag != LS_TAG_SCRIPT || token.content.length > room ||
            ls_token_says(&token, LS_ATTR_TYPE, "ld+json"))
            continue;
        json_auto_t *data = load_script(token.content, &room);
        search_value(&search, data, 0);
    }
    g_autofree char *title = search.title;
    if (search.bears_title)
        return g_steal_pointer(&body);
    if (!is_empty || search.found != 1)
        return NULL;
    ls_article_take(&article->title, g_steal_pointer(&title));
    return g_steal_pointer(&body);
}
