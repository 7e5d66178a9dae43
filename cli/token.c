/* lifestream token */
#include "cli/client.h"
#include "cli/login.h"
#include "cli/print.h"
#include "cli/up/data-dir.h"
#include "common/error.h"
#include "common/id.h"
#include "common/text.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>

#define OWNER_NAME "owner"

static void print_token(const json_t *token)
{
    const char *created_at = ls_json_text(token, "created_at");
    g_autofree char *since = created_at ? ls_format_time(created_at, "%F %R") : NULL;
    g_autoptr(GString) about = g_string_new(ls_json_text(token, "name"));
    if (ls_json_text(token, "signed_in_with"))
        g_string_append_printf(about, ", a browser signed in with %s", ls_json_text(token, "signed_in_with"));
    if (ls_json_text(token, "made_by"))
        g_string_append_printf(about, ", added from %s", ls_json_text(token, "made_by"));
    ls_print("%-5s  %-16s  %s", ls_json_text(token, "scope"), ls_text_or(since, "configured"), about->str);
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

static json_t *call_on_token(const char *method, const char *name, const char *action, json_t *body,
                             GError **error)
{
    g_autoptr(GString) path = ls_path_new("/v1/tokens/", name, action);
    return ls_client_call(method, path->str, body, error);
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
    g_autoptr(json_t) answer = call_on_token("DELETE", name, "", NULL, error);
    if (answer && !json)
        ls_print("%s is revoked", name);
    return answer != NULL;
}

/* Not only the token that we call with: a rotation that was killed may have left another in some file. */
static bool replaces(const json_t *made, const char *secret)
{
    g_autofree char *id = g_strdup_printf("token:%.32s", ls_digest(secret, strlen(secret)).text);
    const json_t *ids = json_object_get(made, "replaces");
    for (size_t i = 0; i < json_array_size(ids); i++)
        if (g_strcmp0(json_string_value(json_array_get(ids, i)), id) == 0)
            return true;
    return false;
}

/* Puts the token @made in @dir/@name, if that has a line of @prefix and one that it replaces. */
static bool replace_line(const char *dir, const char *name, const char *prefix, const json_t *made,
                         GError **error)
{
    g_autofree char *text = ls_data_read(dir, name);
    g_auto(GStrv) lines = g_strsplit(ls_text_or(text, ""), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, prefix) || !replaces(made, *line + strlen(prefix)))
            continue;
        g_free(*line);
        *line = g_strconcat(prefix, ls_json_text(made, "token"), NULL);
        g_autofree char *joined = g_strjoinv("\n", lines);
        g_autofree char *ended = g_strconcat(joined, "\n", NULL);
        g_printerr("Updated %s/%s\n", dir, name);
        return ls_data_write(dir, name, ended, error);
    }
    return true;
}

static bool replace_login(const json_t *made, GError **error)
{
    g_autoptr(json_t) login = NULL;
    if (!ls_login_load(&login, error))
        return false;
    if (!login || !replaces(made, ls_json_text(login, "token")))
        return true;
    json_object_set(login, "token", json_object_get(made, "token"));
    g_printerr("Updated the login\n");
    return ls_login_store(login, error);
}

static bool keep_owners_token(const char *dir, const json_t *made, GError **error)
{
    g_printerr("Wherever you have set LIFESTREAM_TOKEN yourself, set it to the new token.\n");
    return replace_line(dir, "token", "", made, error) &&
           replace_line(dir, "env", "LIFESTREAM_TOKEN=", made, error) && replace_login(made, error);
}

/* The old token is revoked only once the new one is printed and in our files. So wherever this fails or is
 * killed, the files hold a token that works. */
static bool rotate(const char *name, const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) made = call_on_token("POST", name, "/rotate?keep_old=true", NULL, error);
    if (!made) {
        g_prefix_error(error, "nothing was rotated: ");
        return false;
    }
    print_secret(made, arguments->json);
    if (fflush(stdout) != 0 || ferror(stdout))
        return ls_fail(error, LS_ERROR_FAILED, "the new token could not be printed, so the old one stays");
    const char *secret = ls_json_text(made, "token");
    g_autoptr(json_t) confirmed =
        !g_str_equal(name, OWNER_NAME) || keep_owners_token(arguments->data_dir, made, error)
            ? call_on_token("POST", name, "/confirm", json_pack("{s:s?}", "token", secret), error)
            : NULL;
    if (!confirmed)
        g_prefix_error(error, "the old token may still work, so rotate again: ");
    return confirmed != NULL;
}

/* Otherwise one rotation could revoke the token that another has just put in the files. A folder that is not
 * there holds no token. The lock lasts until we exit. */
static void await_other_rotations(const char *dir)
{
    int fd = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        flock(fd, LOCK_EX);
}

int ls_verb_token(int argc, char **argv)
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

    if (rotates) {
        g_autofree char *login_dir = ls_login_dir();
        await_other_rotations(arguments->data_dir);
        if (!g_str_equal(login_dir, arguments->data_dir))
            await_other_rotations(login_dir);
    }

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
