/* lifestream nats: becomes the NATS CLI, which is told our server in its environment, where other users
 * cannot read the password. */
#include "cli/command.h"
#include "common/config.h"
#include "common/error.h"
#include "common/text.h"

#include <unistd.h>

/* So that --translate 'lifestream decode' works before lifestream is installed. */
static char **with_our_folder_on_path(char **environment)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    if (!self)
        return environment;
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *path = g_strjoin(":", ls_text_or(g_getenv("PATH"), "/usr/bin:/bin"), folder, NULL);
    return g_environ_setenv(environment, "PATH", path, true);
}

/* Returns only if it fails. */
static bool become_nats(const LsArguments *arguments, GError **error)
{
    const char *url = ls_setting("NATS_URL");
    if (!url)
        return ls_fail(error, LS_ERROR_TRANSIENT,
                       "nothing runs on %s: start `lifestream up`, or set NATS_URL", arguments->data_dir);
    g_autofree char *program = g_find_program_in_path("nats");
    if (!program)
        return ls_fail(
            error, LS_ERROR_NOT_FOUND,
            "the NATS CLI, `nats`, is not on PATH; get it from https://github.com/nats-io/natscli");

    /* The user's selected context is about some other server. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "nats", "--no-context", NULL);
    for (int i = 0; i < arguments->count; i++)
        g_strv_builder_add(builder, arguments->words[i]);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(GStrv) environment =
        with_our_folder_on_path(g_environ_setenv(g_get_environ(), "NATS_URL", url, true));
    execve(program, words, environment);
    return ls_fail(error, LS_ERROR_FAILED, "cannot run %s: %s", program, g_strerror(errno));
}

int ls_verb_nats(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    if (ls_settings_load_dir(arguments->data_dir, &error))
        become_nats(arguments, &error);
    return ls_command_fail(error);
}
