#include "extract/onward.h"

#include "extract/address.h"
#include "extract/html/scan.h"
#include "extract/next-part.h"

enum {
    LONGEST_PAGE = 500, /* bytes of text */
    LONGEST_SOURCE = 64 * 1024,
    LONGEST_SCRIPT = 4096,
    LONGEST_DELAY_MS = 10 * 1000,
};

#define STRING "(?:\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+')"
#define LOCATION "(?<!var |let |const )(?<![\\w.$])(?:(?:window|document|top|self|parent)\\.)*+location"

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

static char *first_group(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = compile(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = compile(pattern);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

/* Nothing is run, so only a script that leaves a browser no choice is believed. */
static bool runs_at_once(const char *script)
{
    g_autofree char *code = replace(STRING, script, "''");
    g_autofree char *choice = first_group("(\\b(?:if|switch|while|catch|onclick)\\b|\\?|&&|\\|\\|)", code);
    g_autofree char *function = first_group("(\\bfunction\\b|=>)", code);
    g_autofree char *start = first_group("(setTimeout|onload|[\"'](?:load|DOMContentLoaded)[\"'])", script);
    g_autofree char *delay = first_group(",\\s*+(\\d[\\d\\s*e]*+)\\)", code);
    bool late = delay && (strchr(delay, '*') || g_ascii_strtod(delay, NULL) > LONGEST_DELAY_MS);
    return !choice && (!function || start) && !late;
}

/* Takes the quotes off, and the escapes that JSON encoders put into addresses. */
static char *unquote(const char *literal)
{
    GString *text = g_string_new_len(literal + 1, (gssize)strlen(literal) - 2);
    g_string_replace(text, "\\/", "/", 0);
    g_string_replace(text, "\\u0026", "&", 0);
    g_string_replace(text, "\\u003d", "=", 0);
    return g_string_free(text, strchr(text->str, '\\') != NULL);
}

static char *target_of_script(LsSpan source)
{
    if (source.length == 0 || source.length > LONGEST_SCRIPT || !ls_span_find(source, "location"))
        return NULL;
    g_autofree char *commented = g_strndup(source.start, source.length);
    g_autofree char *script = replace("(" STRING ")|//.*+|/\\*(?s:.*?)(?:\\*/|$)", commented, "\\1");
    g_autofree char *value = first_group(LOCATION "(?:(?:\\.href)?\\s*+=|\\.(?:replace|assign)\\s*+\\()\\s*+"
                                                  "(" STRING "|\\w++)(?:\\s*+\\+\\s*+" LOCATION "\\.hash)?+"
                                                  "(?!\\s*+[-+.(\\[])",
                                         script);
    if (!value || !runs_at_once(script))
        return NULL;
    if (strchr("\"'", *value))
        return unquote(value);
    g_autofree char *assignment = g_strconcat("\\b", value, "\\s*+=\\s*+(" STRING ")(?!\\s*+[+.])", NULL);
    g_autofree char *literal = first_group(assignment, script);
    return literal && !strstr(script, "+=") ? unquote(literal) : NULL;
}

static char *script_redirect(const LsDocument *document, GUri *base)
{
    LsScanner scanner = { document->bytes, document->bytes + document->length };
    for (LsToken token; ls_scan(&scanner, &token);) {
        bool runs = token.tag == LS_TAG_SCRIPT && !token.closes &&
                    (!ls_token_has(&token, LS_ATTR_TYPE) || ls_token_says(&token, LS_ATTR_TYPE, "script"));
        g_autofree char *target = runs ? target_of_script(token.content) : NULL;
        if (target && *target && *target != '#')
            return ls_address_resolve(base, target);
    }
    return NULL;
}

void ls_onward_fill(LsArticle *article, const LsHtml *page, const LsDocument *document, GUri *base)
{
    bool is_bare = document->length <= LONGEST_SOURCE && strnlen(page->text, LONGEST_PAGE) < LONGEST_PAGE;
    if (is_bare && !*article->refresh_url)
        ls_article_take(&article->refresh_url, script_redirect(document, base));
    if (article->kind == LS_PAGE_ARTICLE && document->url)
        ls_article_take(&article->next_url, ls_next_part(page, document, base));
}
