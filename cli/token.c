/* lifestream token */
#include "cli/client.h"
#include "cli/login.h"
#include "cli/print.h"
#include "cli/up/data-dir.h"
#include "common/error.h"
#include "common/text.h"

#define OWNER_NAME "owner"

static void print_token(const json_t *token)
{
    const char *created_at = ls_json_text(token, "created_at");
    g_autofree char *since = created_at ? ls_format_time(created_at, "%F %R") : NULL;
    ls_print("%-5s  %-16s  %s", ls_json_text(token, "scope"), ls_text_or(since, "configured"),
             ls_json_text(token, "name"));
}

/* The secret alone goes to standard output, so that it can be piped. */
static bool print_secret(const json_t *made, bool json)
{
    if (!made)
        return false;
    if (json) {
        ls_print_json(made);
        return true;
    }
    ls_print("%s", ls_json_text(made, "token"));
    g_printerr("Copy this token now: it cannot be shown again.\n");
    return true;
}

static json_t *call_on_token(const char *method, const char *name, const char *action, GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/tokens/", name, action);
    return ls_client_call(method, path->str, NULL, error);
}

static bool create(const char *name, const char *scope, bool json, GError **error)
{
    json_t *wanted = json_pack("{s:s, s:s}", "name", name, "scope", ls_text_or(scope, "full"));
    if (!wanted)
        return ls_fail(error, LS_ERROR_INVALID, "the name is not UTF-8");
    g_autoptr(json_t) made = ls_client_call("POST", "/v1/tokens", wanted, error);
    return print_secret(made, json);
}

static bool revoke_token(const char *name, bool json, GError **error)
{
    g_autoptr(json_t) answer = call_on_token("DELETE", name, "", error);
    if (answer && !json)
        ls_print("%s is revoked", name);
    return answer != NULL;
}

/* Puts @secret in place of ours in @dir/@name, if that has a line of @prefix and ours. */
static bool replace_line(const char *dir, const char *name, const char *prefix, const char *secret,
                         GError **error)
{
    g_autofree char *text = ls_data_read(dir, name);
    g_autofree char *old = g_strconcat(prefix, ls_client_token(), NULL);
    g_auto(GStrv) lines = g_strsplit(ls_text_or(text, ""), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!g_str_equal(*line, old))
            continue;
        g_free(*line);
        *line = g_strconcat(prefix, secret, NULL);
        g_autofree char *joined = g_strjoinv("\n", lines);
        g_autofree char *ended = g_strconcat(joined, "\n", NULL);
        g_printerr("Updated %s/%s\n", dir, name);
        return ls_data_write(dir, name, ended, error);
    }
    return true;
}

static bool replace_login(const char *secret, GError **error)
{
    g_autoptr(json_t) login = NULL;
    if (!ls_login_load(&login, error))
        return false;
    if (g_strcmp0(ls_json_text(login, "token"), ls_client_token()) != 0)
        return true;
    json_object_set_new(login, "token", json_string(secret));
    g_printerr("Updated the login\n");
    return ls_login_store(login, error);
}

/* The new token is printed first, so that it is not lost if a file cannot be written. */
static bool rotate(const char *name, const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) made = call_on_token("POST", name, "/rotate", error);
    if (!print_secret(made, arguments->json))
        return false;
    if (!g_str_equal(name, OWNER_NAME))
        return true;
    const char *secret = ls_json_text(made, "token");
    g_printerr("Wherever you have set LIFESTREAM_TOKEN yourself, set it to the new token.\n");
    return replace_line(arguments->data_dir, "token", "", secret, error) &&
           replace_line(arguments->data_dir, "env", "LIFESTREAM_TOKEN=", secret, error) &&
           replace_login(secret, error);
}

int ls_command_token(int argc, char **argv)
{
    g_autofree char *scope = NULL;
    const GOptionEntry options[] = {
        { "scope", 0, 0, G_OPTION_ARG_STRING, &scope, "What a new token may do (default: full)",
          "save|read|full" },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    const char *action = arguments->words[0];
    const char *name = arguments->count > 1 ? arguments->words[1] : NULL;
    bool creates = g_str_equal(action, "create") && name;
    bool revokes = g_str_equal(action, "revoke") && name;
    bool rotates = g_str_equal(action, "rotate");
    if (!creates && !revokes && !rotates && (!g_str_equal(action, "list") || name))
        return ls_command_misuse(
            "token takes \"create NAME\", \"list\", \"revoke NAME\" or \"rotate [NAME]\"");
    if (scope && !creates)
        return ls_command_misuse("--scope is for \"create\"");

    g_autoptr(GError) error = NULL;
    bool done = ls_client_open(arguments, &error);
    if (done && creates)
        done = create(name, scope, arguments->json, &error);
    else if (done && revokes)
        done = revoke_token(name, arguments->json, &error);
    else if (done && rotates)
        done = rotate(name ? name : OWNER_NAME, arguments, &error);
    else if (done)
        done = ls_client_each("/v1/tokens", 0, arguments->json ? ls_print_json : print_token, &error) >= 0;
    return done ? LS_EXIT_OK : ls_command_fail(error);
}
