/* lifestream annotate */
#include "cli/client.h"
#include "cli/print.h"
#include "cli/subject.h"
#include "cli/words.h"
#include "common/text.h"

#include <string.h>

static struct {
    const char *quote;
    const char *note;
    json_t *same; /* an annotation that says just that */
} wanted;

static void compare(const json_t *annotation)
{
    if (!wanted.same && g_strcmp0(ls_json_text(annotation, "quote"), wanted.quote) == 0 &&
        g_strcmp0(ls_json_text(annotation, "note"), wanted.note) == 0)
        wanted.same = json_deep_copy(annotation);
}

/* The reader looks for a quote without regard to white space. */
static char *squeeze(const char *text)
{
    GString *letters = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (!g_unichar_isspace(g_utf8_get_char(at)))
            g_string_append_unichar(letters, g_utf8_get_char(at));
    return g_string_free(letters, FALSE);
}

static void check_quote(const json_t *entry, const char *quote)
{
    g_autofree char *text = squeeze(ls_text_or(ls_json_text(entry, "text_content"), ""));
    g_autofree char *letters = squeeze(quote);
    if (*text && !strstr(text, letters))
        fputs("The saved text does not have these words, so the reader lists them without marking them.\n",
              stderr);
}

static bool annotate(const char *link, bool json, GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/links/", link, "");
    g_autoptr(json_t) entry = ls_client_call("GET", path->str, NULL, error);
    ls_path_add(g_string_assign(path, "/v1/annotations"), "link_subject_id", link);
    if (!entry || ls_client_each(path->str, 0, compare, error) < 0)
        return false;
    g_autoptr(json_t) answer = wanted.same
                                   ? wanted.same
                                   : ls_client_call("POST", "/v1/annotations",
                                                    json_pack("{s:s, s:s, s:s}", "link_subject_id", link,
                                                              "quote", wanted.quote, "note", wanted.note),
                                                    error);
    if (!answer)
        return false;
    const char *done = *wanted.quote ? "Highlighted in" : "Remarked on";
    ls_print_answer(json, answer, "%s %s  (%s)", wanted.same ? "It is already on" : done,
                    ls_text_or(ls_json_text(entry, "title"), ls_json_text(entry, "url")),
                    ls_json_text(answer, "subject_id"));
    check_quote(entry, wanted.quote);
    return true;
}

int ls_verb_annotate(int argc, char **argv)
{
    g_autofree char *quote = NULL;
    g_autofree char *note = NULL;
    const GOptionEntry options[] = {
        { "quote", 'q', 0, G_OPTION_ARG_STRING, &quote, "The passage to highlight", "TEXT" },
        { "note", 0, 0, G_OPTION_ARG_STRING, &note, "Your remark, in place of TEXT", "TEXT" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autofree char *words = ls_further_words(arguments);
    if (note && *words)
        return ls_command_misuse("give the remark once: as words after the link, or with --note");
    wanted.quote = quote ? g_strstrip(quote) : "";
    wanted.note = note ? g_strstrip(note) : words;
    if (!*wanted.quote && !*wanted.note)
        return ls_command_misuse("annotate needs a remark, or a passage with --quote");

    g_autoptr(GError) error = NULL;
    g_autofree char *link =
        ls_client_open(arguments, &error) ? ls_link_argument(arguments->words[0], &error) : NULL;
    return link && annotate(link, arguments->json, &error) ? LS_EXIT_OK : ls_command_fail(error);
}
