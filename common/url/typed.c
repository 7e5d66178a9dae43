/* Finding the URL in what people type and share. Unlike identity, these are guesses that may improve. */
#include "common/error.h"
#include "common/url.h"
#include "common/url/parts.h"

#include <string.h>

#define SPACES " \t\r\n"

static bool parses(const char *url, GError **error)
{
    g_auto(LsUrlParts) parts = { 0 };
    return ls_url_parse(url, &parts, error);
}

static const char *find_web_scheme(const char *text)
{
    for (const char *at = text; (at = strpbrk(at, "hH")); at++)
        if (g_ascii_strncasecmp(at, "https://", 8) == 0 || g_ascii_strncasecmp(at, "http://", 7) == 0)
            return at;
    return NULL;
}

/* A space, or punctuation of a script that sets no space around a URL. */
static bool ends_url(gunichar c)
{
    return g_unichar_isspace(c) || c == '<' || c == '>' || c == '"' || c == 0x201D || c == 0xBB ||
           (c >= 0x3001 && c <= 0x3011 && g_unichar_ispunct(c)) || c == 0xFF09 || c == 0xFF0C;
}

/* Stops at a bracket that the URL did not open, and leaves the sentence its full stop. */
static char *cut_from_sentence(const char *start)
{
    const char *end = start;
    for (int depth = 0; *end && !ends_url(g_utf8_get_char(end)); end = g_utf8_next_char(end)) {
        depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
        if (depth < 0)
            break;
    }
    while (end > start && strchr(".,;:!?'", end[-1]))
        end--;
    return g_strndup(start, (size_t)(end - start));
}

/* "…/My File.pdf" goes on after its space; "…/moss is worth a read" does not. */
static bool spaces_are_inside(const char *text)
{
    if (strpbrk(text, "\t\r\n") || find_web_scheme(text + 1))
        return false;
    const char *last_word = strrchr(text, ' ') + 1;
    const char *dot = strrchr(last_word, '.');
    return strchr(text, ' ') + 1 == last_word || strpbrk(last_word, "/=") || (dot && g_ascii_isalpha(dot[1]));
}

/* Endings of files that no domain has. */
static bool is_file_ending(const char *ending)
{
    static const char *const endings[] = {
        "avi", "avif",     "azw3", "bmp",  "bz2",  "csv",  "djvu", "doc",  "docx", "eml",  "epub",  "flac",
        "gif", "gz",       "heic", "htm",  "html", "ics",  "iso",  "jpeg", "jpg",  "json", "jsonl", "log",
        "m4a", "markdown", "mkv",  "mobi", "mp3",  "mp4",  "odp",  "ods",  "odt",  "ogg",  "pdf",   "png",
        "ppt", "pptx",     "rar",  "rtf",  "svg",  "tar",  "tex",  "tgz",  "tif",  "tiff", "tsv",   "txt",
        "vcf", "wav",      "webm", "webp", "xls",  "xlsx", "xml",  "xz",   "yaml", "yml",  NULL
    };
    g_autofree char *lower = g_ascii_strdown(ending, -1);
    return g_strv_contains(endings, lower);
}

static char *add_scheme(const char *text)
{
    size_t length = strcspn(text, ":/?#");
    g_autofree char *host = g_strndup(text, length);
    const char *dot = strrchr(host, '.');
    if (strchr(host, '@') || (text[length] == ':' && !g_ascii_isdigit(text[length + 1])))
        return NULL;
    if (g_str_equal(host, "localhost") || g_hostname_is_ip_address(host))
        return g_strconcat("http://", text, NULL);
    if (dot && host[0] != '.' && strlen(dot + 1) >= 2 && !g_ascii_isdigit(dot[1]) && !is_file_ending(dot + 1))
        return g_strconcat("https://", text, NULL);
    return NULL;
}

/* The address inside a bookmarklet or a view-source: URL is not what the user meant to save. */
static bool is_other_url(const char *text, const char *web_url)
{
    size_t scheme = ls_url_scheme_length(text);
    bool is_script = g_ascii_strncasecmp(text, "javascript:", 11) == 0 || g_str_has_prefix(text, "data:");
    return scheme > 0 && web_url != text &&
           (is_script ? text[scheme + 1] != ' ' : text + strcspn(text, SPACES) > web_url);
}

static char *guess(const char *text)
{
    bool has_spaces = strpbrk(text, SPACES) != NULL;
    if ((!has_spaces || spaces_are_inside(text)) && parses(text, NULL))
        return g_strdup(text);
    if (!has_spaces) {
        char *completed = add_scheme(g_str_has_prefix(text, "//") ? text + 2 : text);
        if (completed)
            return completed;
    }
    const char *web_url = find_web_scheme(text);
    return web_url && !is_other_url(text, web_url) ? cut_from_sentence(web_url) : g_strdup(text);
}

char *ls_url_from_text(const char *text, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(text, -1));
    if (*trimmed == '\0') {
        ls_fail(error, LS_ERROR_INVALID, "no URL was given");
        return NULL;
    }
    g_autofree char *url = guess(trimmed);
    return parses(url, error) ? g_steal_pointer(&url) : NULL;
}
