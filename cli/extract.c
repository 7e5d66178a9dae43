/* lifestream extract */
#include "extract/extract.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/print.h"
#include "common/url.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char *charset;
    char *url;
    gboolean html;
} Options;

static const char *const kind_names[] = {
    [LS_PAGE_ARTICLE] = "article",     [LS_PAGE_LISTING] = "listing", [LS_PAGE_TEASER] = "teaser",
    [LS_PAGE_CHALLENGE] = "challenge", [LS_PAGE_CONSENT] = "consent", [LS_PAGE_SIGN_IN] = "sign_in",
    [LS_PAGE_NOT_FOUND] = "not_found", [LS_PAGE_PARKED] = "parked",   [LS_PAGE_EMPTY] = "empty",
};

static const char *media_type_of(const char *path)
{
    static const char *const types[][2] = {
        { ".html", "text/html" },   { ".htm", "text/html" },          { ".pdf", "application/pdf" },
        { ".md", "text/markdown" }, { ".markdown", "text/markdown" }, { ".txt", "text/plain" },
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(types); i++)
        if (g_ascii_strcasecmp(extension, types[i][0]) == 0)
            return types[i][1];
    return NULL;
}

static LsArticle *read_article(const char *path, const Options *options, GError **error)
{
    g_autoptr(GString) bytes = ls_input_read(path, LS_EXTRACT_MAX_INPUT, error);
    if (!bytes)
        return NULL;
    const LsDocument document = { bytes->str, bytes->len, options->url, media_type_of(path),
                                  options->charset };
    return ls_extract(&document, error);
}

static void print_json(const char *name, const LsArticle *article, bool with_html)
{
    g_autoptr(json_t) line = json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:I, s:b, s:s, s:s*}", "file",
        name, "title", article->title, "author", article->author, "published", article->published, "language",
        article->language, "site_name", article->site_name, "description", article->description,
        "canonical_url", article->canonical_url, "image_url", article->image_url, "icon_url",
        article->icon_url, "keywords", article->keywords, "section", article->section, "kind",
        kind_names[article->kind], "word_count", (json_int_t)article->word_count, "truncated",
        article->truncated, "text", article->text, "html", with_html ? article->html : NULL);
    ls_print_json(line);
}

static void print_for_people(const char *name, const LsArticle *article)
{
    g_autofree char *length =
        g_strdup_printf("%u words%s", article->word_count, article->truncated ? ", cut short" : "");
    ls_print_field("file", name);
    ls_print_field("title", article->title);
    ls_print_field("author", article->author);
    ls_print_field("published", article->published);
    ls_print_field("site", article->site_name);
    ls_print_field("language", article->language);
    ls_print_field("kind", kind_names[article->kind]);
    ls_print_field("length", length);
    putchar('\n');
    ls_print_lines("", article->text);
}

static bool extract_file(const char *path, const Options *options, bool json)
{
    g_autofree char *name = g_utf8_make_valid(path, -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(LsArticle) article = read_article(path, options, &error);
    if (!article) {
        if (json) {
            g_autoptr(json_t) line =
                json_pack("{s:s, s:o}", "file", name, "error", ls_json_from_text(error->message));
            ls_print_json(line);
        }
        g_prefix_error(&error, "%s: ", name);
        ls_command_fail(error);
        return false;
    }
    if (json)
        print_json(name, article, options->html);
    else if (options->html)
        ls_print_lines("", article->html);
    else
        print_for_people(name, article);
    return true;
}

int ls_verb_extract(int argc, char **argv)
{
    static Options options;
    const GOptionEntry entries[] = {
        { "charset", 0, 0, G_OPTION_ARG_STRING, &options.charset, "Read as if an HTTP header had named it",
          "NAME" },
        { "url", 0, 0, G_OPTION_ARG_STRING, &options.url, "Where the page came from, for its relative links",
          "URL" },
        { "html", 0, 0, G_OPTION_ARG_NONE, &options.html, "Print the reading copy; with --json, add it" },
        { NULL },
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, entries);
    g_autoptr(GError) error = NULL;
    if (options.url)
        g_free(ls_url_normalize(options.url, &error));
    if (error)
        return ls_command_misuse("--url: %s", error->message);

    bool all_read = true;
    for (int i = 0; i < arguments->count; i++) {
        if (i > 0 && !arguments->json)
            putchar('\n');
        all_read &= extract_file(arguments->words[i], &options, arguments->json);
    }
    return all_read ? LS_EXIT_OK : LS_EXIT_FAILED;
}
