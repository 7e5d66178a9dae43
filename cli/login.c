/* lifestream login */
#include "cli/login.h"

#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "cli/up/data-dir.h"
#include "common/config.h"
#include "common/error.h"
#include "common/url.h"

#include <errno.h>
#include <unistd.h>

#define FILE_NAME "login.json"
#define MAX_TOKEN_BYTES 4096

static char *config_path(const char *name)
{
    return g_build_filename(g_get_user_config_dir(), "lifestream", name, NULL);
}

char *ls_login_dir(void)
{
    return config_path(NULL);
}

bool ls_login_load(json_t **login, GError **error)
{
    g_autofree char *path = config_path(FILE_NAME);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    *login = json_load_file(path, 0, NULL);
    return (ls_json_text(*login, "url") && ls_json_text(*login, "token")) ||
           ls_fail(error, LS_ERROR_FAILED, "%s cannot be read; run `lifestream login URL` again", path);
}

bool ls_login_store(const json_t *login, GError **error)
{
    g_autofree char *dir = ls_login_dir();
    g_autofree char *text = ls_json_dump(login);
    if (g_mkdir_with_parents(dir, 0700) != 0)
        return ls_fail_path(error, "create", dir);
    return ls_data_write(dir, FILE_NAME, text, error);
}

/* Never from an argument, which other users and the shell's history would see. */
static char *read_token(GError **error)
{
    g_autoptr(GString) given = isatty(STDIN_FILENO)
                                   ? g_string_new(getpass("Token: "))
                                   : ls_input_read(LS_STANDARD_INPUT, MAX_TOKEN_BYTES, error);
    if (!given)
        return NULL;
    if (g_regex_match_simple("^[ -~]+\\z", g_strstrip(given->str), G_REGEX_RAW, 0))
        return g_strdup(given->str);
    ls_fail(error, LS_ERROR_INVALID, "expected a token, on one line of the input");
    return NULL;
}

static bool check_url(const char *url, GError **error)
{
    const LsSetting *setting = ls_setting_find("LIFESTREAM_URL", NULL);
    return setting->check(setting, url, error) &&
           (g_utf8_validate(url, -1, NULL) || ls_fail(error, LS_ERROR_INVALID, "the URL is not UTF-8"));
}

static bool log_in(const char *url, bool json, GError **error)
{
    g_autofree char *token = read_token(error);
    if (!token)
        return false;
    ls_client_open_at(url, token);
    g_autoptr(json_t) own = ls_client_call("GET", "/v1/token", NULL, error);
    if (!own)
        return false;
    g_autofree char *server = ls_url_for_public(url);
    if (!ls_json_text(own, "name") || !ls_json_text(own, "scope"))
        return ls_fail(error, LS_ERROR_FAILED, "%s is not a lifestream server", server);
    g_autoptr(json_t) login = json_pack("{s:s, s:s}", "url", url, "token", token);
    if (!ls_login_store(login, error))
        return false;
    ls_print_answer(json, own, "Logged in to %s as %s (%s)", server, ls_json_text(own, "name"),
                    ls_json_text(own, "scope"));
    return true;
}

static bool forget(GError **error)
{
    g_autofree char *path = config_path(FILE_NAME);
    return unlink(path) == 0 || errno == ENOENT || ls_fail_path(error, "remove", path);
}

int ls_verb_login(int argc, char **argv)
{
    gboolean forgets = FALSE;
    const GOptionEntry options[] = {
        { "forget", 0, 0, G_OPTION_ARG_NONE, &forgets, "Remove the stored server and token", NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if (arguments->count != (forgets ? 0 : 1))
        return ls_command_misuse("login takes the server's URL, or --forget; it asks for the token");
    g_autoptr(GError) error = NULL;
    if (!forgets && !check_url(arguments->words[0], &error))
        return ls_command_misuse("%s", error->message);
    bool done = forgets ? forget(&error) : log_in(arguments->words[0], arguments->json, &error);
    return done ? LS_EXIT_OK : ls_command_fail(error);
}
