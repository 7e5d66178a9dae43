/* lifestream recover. A backup goes up in pieces, each a backup itself, so that the server needs no room for
 * the whole. It goes to be judged, again after the user has agreed, and then to be loaded. */
#include "cli/backup/backup.h"
#include "cli/backup/effects.h"
#include "cli/client.h"
#include "cli/input.h"
#include "cli/print.h"
#include "common/config.h"
#include "common/error.h"
#include "recovery/parts.h"

#include <stdio.h>

#define OUTAGE_LIMIT (5 * G_TIME_SPAN_MINUTE)
#define FILES_ADVICE "One from a folder of backups needs " LS_BACKUP_FILES_FOLDER " beside it"
#define OUTAGE_PAUSE G_TIME_SPAN_SECOND

/* Sending a piece twice does no harm, so whatever is away is waited for. */
static json_t *post_patiently(const char *path, const GString *piece, GError **error)
{
    for (gint64 deadline = 0;; g_usleep(OUTAGE_PAUSE)) {
        g_autoptr(GError) failure = NULL;
        json_t *answer = ls_client_post(path, piece, &failure);
        if (answer)
            return answer;
        ls_print_progress(NULL);
        if (!g_error_matches(failure, LS_ERROR, LS_ERROR_TRANSIENT) ||
            (deadline && g_get_monotonic_time() > deadline)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        if (!deadline) {
            deadline = g_get_monotonic_time() + OUTAGE_LIMIT;
            g_prefix_error(&failure, "waiting for up to five minutes: ");
            ls_command_fail(failure);
        }
    }
}

/* Takes records from @next on, until it has @bytes. */
static GString *make_piece(const GArray *records, guint *next, size_t bytes)
{
    GString *piece = g_string_new(NULL);
    g_autoptr(LsBackupWriter) writer = ls_backup_writer_new(piece);
    while (*next < records->len && piece->len < bytes)
        ls_backup_write(writer, &g_array_index(records, LsBackupRecord, (*next)++));
    ls_backup_finish(writer);
    return piece;
}

static void show_progress(const char *doing, guint done, guint64 all)
{
    g_autofree char *text = g_strdup_printf("%s: %u of %" G_GUINT64_FORMAT " records", doing, done, all);
    ls_print_progress(done < all ? text : NULL);
}

static json_t *find_effects(LsBackupReader backup, json_int_t *added, GError **error)
{
    g_autoptr(GPtrArray) parts = ls_backup_split(backup, error);
    if (!parts)
        return NULL;
    g_autoptr(json_t) effects = json_object();
    for (guint i = 0, sent = 0; i < parts->len; i++) {
        guint taken = 0;
        g_autoptr(GString) piece = make_piece(parts->pdata[i], &taken, G_MAXSIZE);
        g_autoptr(json_t) answer = post_patiently("/v1/recover/plan", piece, error);
        if (!answer)
            return NULL;
        *added += ls_json_int(answer, "added");
        size_t place;
        json_t *effect;
        json_array_foreach (json_object_get(answer, "effects"), place, effect)
            ls_effects_add(effects, json_incref(effect));
        show_progress("Checking", sent += taken, backup.count);
    }
    return ls_effects_list(effects);
}

static bool load(LsBackupReader backup, GError **error)
{
    g_autoptr(GArray) records = ls_backup_order(backup, error);
    for (guint sent = 0; records && sent < records->len;) {
        g_autoptr(GString) piece = make_piece(records, &sent, LS_BACKUP_PART_BYTES);
        g_autoptr(json_t) answer = post_patiently("/v1/recover?confirm=true&more=true", piece, error);
        if (!answer)
            return false;
        show_progress("Loading", sent, records->len);
    }
    return records != NULL;
}

static bool post_empty_piece(const char *path, GError **error)
{
    g_autoptr(GString) piece = make_piece(&(GArray){ 0 }, &(guint){ 0 }, 0);
    g_autoptr(json_t) answer = post_patiently(path, piece, error);
    return answer != NULL;
}

static bool keep_agents_waiting(GError **error)
{
    return post_empty_piece("/v1/recover?confirm=true&more=true", error);
}

static bool release_agents(GError **error)
{
    return post_empty_piece("/v1/recover?confirm=true", error);
}

/* Those of outside services. An installation makes its own for NATS, PostgreSQL and the owner, and a
 * bucket has to work before its files can be loaded. */
static json_t *secrets_to_enter(void)
{
    static const char *const own[] = { "NATS_URL", "DATABASE_URL", "LIFESTREAM_READER_DATABASE_URL",
                                       "LIFESTREAM_TOKEN", NULL };
    json_t *names = json_array();
    for (const LsSetting *setting = ls_settings; setting->name; setting++)
        if (setting->secret && !g_strv_contains(own, setting->name) &&
            !g_str_has_prefix(setting->name, "AWS_"))
            json_array_append_new(names, json_string(setting->name));
    return names;
}

static json_t *describe(LsBackupReader backup, json_int_t added, json_t *effects)
{
    return json_pack("{s:I, s:I, s:O*, s:o}", "records", (json_int_t)backup.count, "added", added, "effects",
                     effects, "secrets_to_enter", secrets_to_enter());
}

static bool confirm(GError **error)
{
    return ls_input_agrees("Load the backup?") ||
           ls_fail(error, LS_ERROR_FAILED, "nothing was loaded%s",
                   feof(stdin) ? "; --yes does it without asking" : "");
}

static void print_loaded(const json_t *result)
{
    g_autofree char *secrets = ls_format_list(json_object_get(result, "secrets_to_enter"), ", ");
    ls_print("Loaded %ld records, of which %ld were new here.", ls_json_int(result, "records"),
             ls_json_int(result, "added"));
    if (ls_json_int(result, "files") > 0)
        ls_print("Files put back: %ld of %ld.", ls_json_int(result, "files_added"),
                 ls_json_int(result, "files"));
    ls_print("A backup holds no settings. Enter again those that you used, with their secrets: %s.", secrets);
}

/* After the events, so that the server takes none that it has forgotten. */
static bool load_files(const char *path, LsBackupReader backup, json_t *result, GError **error)
{
    LsFileCounts files;
    if (!ls_backup_files_restore(path, backup, keep_agents_waiting, &files, error)) {
        g_prefix_error(error,
                       "the log is loaded, but not all its files; run this again once that is mended: ");
        return false;
    }
    ls_backup_report_lost(files, "the rest is loaded. " FILES_ADVICE);
    json_object_update_new(result, json_pack("{s:i, s:i, s:i}", "files", (int)files.named, "files_added",
                                             (int)files.copied, "files_lost", (int)files.lost));
    return true;
}

static int check_backup(const char *path, LsBackupReader backup, bool json)
{
    LsFileCounts files = ls_backup_files_check(path, backup);
    g_autoptr(json_t) result = describe(backup, 0, NULL);
    json_object_update_new(result,
                           json_pack("{s:i, s:i}", "files", (int)files.named, "files_lost", (int)files.lost));
    ls_print_answer(json, result,
                    "The backup holds %" G_GUINT64_FORMAT " records, and its checksum is right.",
                    backup.count);
    if (!json && files.named > 0)
        ls_print("Files that are whole: %u of %u.", files.named - files.lost, files.named);
    ls_backup_report_lost(files, "the rest can be loaded. " FILES_ADVICE);
    return files.lost > 0 ? LS_EXIT_FAILED : LS_EXIT_OK;
}

static json_t *plan(LsBackupReader backup, GError **error)
{
    json_int_t added = 0;
    g_autoptr(json_t) effects = find_effects(backup, &added, error);
    return effects ? describe(backup, added, effects) : NULL;
}

/* The question may stand for any time, so an answer counts only if the effects are still those shown. */
static json_t *agree_on_plan(LsBackupReader backup, bool json, bool yes, bool *asked, GError **error)
{
    for (LsDigest agreed = { "" };; *asked = true) {
        g_autoptr(json_t) result = plan(backup, error);
        const json_t *effects = json_object_get(result, "effects");
        LsDigest digest = ls_effects_digest(effects);
        if (json_array_size(effects) == 0 || g_str_equal(digest.text, agreed.text))
            return g_steal_pointer(&result);
        if (*asked)
            g_printerr("The effects have changed while you were asked.\n");
        if (!json)
            ls_print_effects(effects);
        else if (!yes)
            ls_print_json(result);
        if (yes)
            return g_steal_pointer(&result);
        if (!confirm(error))
            return NULL;
        agreed = digest;
    }
}

static bool recover(const char *path, LsBackupReader backup, bool json, bool yes, GError **error)
{
    bool asked = false;
    g_autoptr(json_t) result = agree_on_plan(backup, json, yes, &asked, error);
    if (!result || !load(backup, error) || !load_files(path, backup, result, error) || !release_agents(error))
        return false;
    if (!json)
        print_loaded(result);
    else if (!asked)
        ls_print_json(result);
    return true;
}

int ls_verb_recover(int argc, char **argv)
{
    gboolean check = FALSE, yes = FALSE;
    const GOptionEntry options[] = {
        { "check", 0, 0, G_OPTION_ARG_NONE, &check, "Only verify the file; needs no server", NULL },
        { "yes", 'y', 0, G_OPTION_ARG_NONE, &yes, "Do not ask before erasing, publishing or changing tokens",
          NULL },
        G_OPTION_ENTRY_NULL,
    };
    const LsArguments *arguments = ls_command_parse(argc, argv, options);
    g_autoptr(GError) error = NULL;
    LsBackupReader backup;
    g_autoptr(GMappedFile) file = ls_backup_map(arguments->words[0], &backup, &error);
    if (!file)
        return ls_command_fail(error);
    if (check)
        return check_backup(arguments->words[0], backup, arguments->json);
    if (!ls_client_open(arguments, &error) ||
        !recover(arguments->words[0], backup, arguments->json, yes, &error))
        return ls_command_fail(error);
    return LS_EXIT_OK;
}
