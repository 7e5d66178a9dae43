/* lifestream add */
#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "cli/saving.h"
#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "files/store.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LIST_BYTES ((size_t)64 << 20)

typedef struct {
    LsSaving saving;
    char *note;
    char *html;
    char *name;
} Options;

static void clear_options(Options *options)
{
    ls_saving_clear(&options->saving);
    g_free(options->note);
    g_free(options->html);
    g_free(options->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static bool attach_html(json_t *body, const char *file, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t length;
    if (!g_file_get_contents(file, &bytes, &length, error))
        return false;
    return json_object_set_new(body, "html", json_stringn(bytes, length)) == 0 ||
           ls_fail(error, LS_ERROR_INVALID, "%s is not UTF-8", file);
}

static json_t *save_link(const Options *options, const char *url, GError **error)
{
    g_autoptr(json_t) body = json_pack("{s:s, s:s, s:s*, s:s*, s:o}", "url", url, "source_context", "cli",
                                       "title", options->saving.title, "note", options->note, "tags",
                                       ls_json_from_strv(options->saving.tags));
    if (options->html && !attach_html(body, options->html, error))
        return NULL;
    return ls_client_call("POST", "/v1/links", json_incref(body), error);
}

static json_t *upload(const Options *options, const char *file_name, const struct stat *status,
                      GError **error)
{
    if (options->html) {
        ls_fail(error, LS_ERROR_INVALID, "--html goes with a URL, and this is a file");
        return NULL;
    }
    if (status->st_size > (off_t)LS_FILE_MAX_BYTES) {
        ls_fail(error, LS_ERROR_TOO_LARGE, "the file is larger than %d MiB", LS_FILE_MAX_BYTES >> 20);
        return NULL;
    }
    g_autofree char *own_name = g_filename_display_basename(file_name);
    g_autoptr(GString) path = g_string_new("/v1/files?source_context=cli");
    ls_path_add(path, "name", ls_text_or(options->name, own_name));
    ls_path_add(path, "title", options->saving.title);
    ls_path_add(path, "note", options->note);
    for (char **tag = options->saving.tags; tag && *tag; tag++)
        ls_path_add(path, "tag", *tag);
    return ls_client_upload(path->str, file_name, error);
}

/* These are countries and brands too, but hardly when someone types them bare at a shell. */
static bool ends_as_a_file(const char *word)
{
    static const char *const endings[] = { ".md", ".zip", ".mov", NULL };
    const char *ending = strpbrk(word, "/: ") ? NULL : strrchr(word, '.');
    return ending && g_strv_contains(endings, ending);
}

/* What is on the disk is a file. Anything else has to be a web address, or it is a mistake. */
static json_t *save(const Options *options, const char *word, GError **error)
{
    struct stat status;
    int problem = stat(word, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    if (problem == 0)
        return upload(options, word, &status, error);
    g_autofree char *text = g_utf8_make_valid(word, -1);
    g_autofree char *url = ends_as_a_file(text) ? NULL : ls_url_from_text(text, NULL);
    if (url || strchr(text, ':'))
        return save_link(options, text, error);
    ls_fail(error, LS_ERROR_INVALID, "%s: %s. If it is a web address, begin it with https://", text,
            g_strerror(problem));
    return NULL;
}

static GPtrArray *read_list(GError **error)
{
    g_autoptr(GString) text = ls_input_read(LS_STANDARD_INPUT, MAX_LIST_BYTES, error);
    if (!text)
        return NULL;
    if (!g_utf8_validate_len(text->str, text->len, NULL)) {
        ls_fail(error, LS_ERROR_INVALID,
                "the input is no list of URLs or files; to upload it: lifestream add /dev/stdin --name NAME");
        return NULL;
    }
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    char *rest = text->str + (g_str_has_prefix(text->str, LS_BOM) ? strlen(LS_BOM) : 0);
    for (char *line; (line = strsep(&rest, "\n"));)
        if (*g_strstrip(line) && *line != '#')
            g_ptr_array_add(words, g_strdup(line));
    return words;
}

static GPtrArray *gather_words(const LsArguments *arguments, GError **error)
{
    if (arguments->count == 0 || (arguments->count == 1 && g_str_equal(*arguments->words, LS_STANDARD_INPUT)))
        return read_list(error);
    GPtrArray *words = g_ptr_array_new();
    for (int i = 0; i < arguments->count; i++)
        g_ptr_array_add(words, arguments->words[i]);
    return words;
}

/* One that is refused does not stop the others. A server that is away does. */
static int save_all(const Options *options, const GPtrArray *words)
{
    int status = LS_EXIT_OK;
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        g_autofree char *without_secrets = strstr(word, "://") ? ls_url_for_public(word) : NULL;
        const char *name = words->len > 1 ? ls_text_or(without_secrets, word) : NULL;
        gint64 started = g_get_monotonic_time();
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) receipt = save(options, word, &error);
        if (error && name && !g_str_has_prefix(error->message, name))
            g_prefix_error(&error, "%s: ", name);
        if ((receipt ? ls_saving_report(&options->saving, receipt, name, started) : ls_command_fail(error)) !=
            LS_EXIT_OK)
            status = LS_EXIT_FAILED;
        if (g_error_matches(error, LS_ERROR, LS_ERROR_TRANSIENT) && i + 1 < words->len) {
            fprintf(stderr, "lifestream: the %u after it were not tried\n", words->len - i - 1);
            break;
        }
    }
    return status;
}

int ls_verb_add(int argc, char **argv)
{
    g_auto(Options) options = { 0 };
    const GOptionEntry own[] = {
        { "note", 0, 0, G_OPTION_ARG_STRING, &options.note, "A note", "TEXT" },
        { "html", 0, 0, G_OPTION_ARG_FILENAME, &options.html,
          "Read this copy of the page in place of fetching it", "FILE" },
        { "name", 0, 0, G_OPTION_ARG_STRING, &options.name, "Keep the file under this name", "NAME" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_saving_parse(argc, argv, own, &options.saving);
    g_autoptr(GError) error = NULL;
    bool has_input = arguments->count > 0 || !isatty(STDIN_FILENO);
    g_autoptr(GPtrArray) words = has_input ? gather_words(arguments, &error) : NULL;
    if (error)
        return ls_command_fail(error);
    if (!words || words->len == 0)
        return ls_command_misuse("add takes URLs or files, or a list of them on standard input");
    if (words->len > 1 && (options.saving.title || options.html || options.name))
        return ls_command_misuse("--title, --html and --name go with one URL or file");
    return ls_client_open(arguments, &error) ? save_all(&options, words) : ls_command_fail(error);
}
