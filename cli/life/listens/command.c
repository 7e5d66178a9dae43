/* lifestream listens */
#include "cli/client.h"
#include "cli/import-files.h"
#include "cli/print.h"
#include "cli/short-id.h"
#include "common/text.h"

#include <unistd.h>

#define SCREENFUL 40

static gboolean dry_run;

static void print_listen(const json_t *listen)
{
    g_autofree char *time = ls_format_time(ls_json_text(listen, "occurred_at"), "%F %R");
    const char *release = ls_json_text(listen, "release");
    ls_print("%s  %s · %s%s%s", time, ls_json_text(listen, "track"), ls_json_text(listen, "artist"),
             release ? " · " : "", ls_text_or(release, ""));
}

static void print_report(const char *name, const json_t *report)
{
    gint64 skipped = ls_json_int(report, "skipped");
    ls_print("%s: %ld new, %ld already there, %ld skipped", name, ls_json_int(report, "new"),
             ls_json_int(report, "repeats"), skipped);
    size_t i;
    const json_t *skip;
    json_array_foreach (json_object_get(report, "skips"), i, skip)
        ls_print("  %s, listen %ld: %s", ls_text_or(ls_json_text(skip, "file"), name),
                 ls_json_int(skip, "number"), ls_json_text(skip, "reason"));
    if (skipped > (gint64)i)
        ls_print("  and %ld more", skipped - (gint64)i);
    if (ls_json_text(report, "first_at")) {
        g_autofree char *first = ls_format_time(ls_json_text(report, "first_at"), "%F");
        g_autofree char *last = ls_format_time(ls_json_text(report, "last_at"), "%F");
        ls_print("Its listens are from %s to %s.", first, last);
    }
    if (ls_json_flag(report, "accepted"))
        ls_print("They will show once the database has caught up.");
    if (ls_json_flag(report, "dry_run"))
        ls_print("This was a dry run: nothing was imported.");
    if (ls_json_text(report, "correlation_id"))
        ls_print("To take it back: lifestream import --undo %s", ls_json_text(report, "correlation_id"));
}

static json_t *upload(const char *file, const char *name, GError **error)
{
    g_autoptr(GString) path = g_string_new("/v1/listens/import");
    ls_path_add(path, "name", name);
    ls_path_add(path, "dry_run", dry_run ? "true" : NULL);
    return ls_client_upload(path->str, file, error);
}

static bool was_used(const json_t *report)
{
    return ls_json_text(report, "first_at") != NULL;
}

int ls_verb_listens(int argc, char **argv)
{
    int limit = isatty(STDOUT_FILENO) ? SCREENFUL : 0;
    g_autofree char *artist = NULL;
    g_autofree char *track = NULL;
    g_autofree char *since = NULL;
    g_autofree char *until = NULL;
    const GOptionEntry options[] = {
        { "artist", 0, 0, G_OPTION_ARG_STRING, &artist, "Only this artist's", "NAME" },
        { "track", 0, 0, G_OPTION_ARG_STRING, &track, "Only this track's, by the id from `search`", "ID" },
        { "since", 0, 0, G_OPTION_ARG_STRING, &since, "From this time, such as \"3 days ago\"", "WHEN" },
        { "until", 0, 0, G_OPTION_ARG_STRING, &until, "Before this time", "WHEN" },
        { "limit", 'n', 0, G_OPTION_ARG_INT, &limit,
          "At most this many; 0 for all (40 on a terminal, else all)", "N" },
        { "dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Report what an import would do", NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    if (arguments->count > 0 && (artist || track || since || until))
        return ls_command_misuse("--artist, --track, --since and --until go only with the list");
    if (arguments->count > 0)
        return ls_import_files_command(arguments, (LsFileImport){ upload, print_report, was_used });
    if (dry_run)
        return ls_command_misuse("--dry-run goes only with `import`");

    g_autoptr(GString) path = g_string_new("/v1/listens");
    ls_path_add(path, "artist", artist);
    g_autoptr(GError) error = NULL;
    if (!ls_path_add_time(path, "since", since, &error) || !ls_path_add_time(path, "until", until, &error) ||
        !ls_client_open(arguments, &error))
        return ls_command_fail(error);
    g_autofree char *track_id = track ? ls_id_expand("track:", track, &error) : NULL;
    if (error)
        return ls_command_fail(error);
    ls_path_add(path, "subject_id", track_id);
    int listed = ls_client_each(path->str, limit, arguments->json ? ls_print_json : print_listen, &error);
    if (listed == 0 && !arguments->json && isatty(STDOUT_FILENO))
        ls_print("No listens.");
    return listed < 0 ? ls_command_fail(error) : LS_EXIT_OK;
}
