#include "cli/backup/folder.h"

#include "cli/up/data-dir.h"
#include "common/clock.h"
#include "common/config.h"
#include "common/error.h"
#include "common/log.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define NAME_FORMAT "lifestream-%Y%m%dT%H%M%SZ.backup"
#define NAME_PATTERN "^lifestream-(\\d{8}T\\d{6}Z)\\.backup(\\.partial-\\w{6})?\\z"
/* The clock is read this often, because a long sleep would not count the time that a machine is suspended. */
#define LOOK_SECONDS 60U
#define LONGEST_RETRY_SECONDS 900U

typedef struct {
    char name[64];
    gint64 taken_at;
    bool partial;
    off_t size;
} Backup;

static int newest_first(const void *left, const void *right)
{
    return strcmp(((const Backup *)right)->name, ((const Backup *)left)->name);
}

/* Files with other names are the user's, and are never touched. */
static GArray *list_backups(const char *folder)
{
    GArray *backups = g_array_new(FALSE, FALSE, sizeof(Backup));
    g_autoptr(GRegex) ours = g_regex_new(NAME_PATTERN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *time = g_regex_match(ours, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
        Backup backup = { .partial = !g_str_has_suffix(name, ".backup") };
        struct stat status;
        if (!time || !ls_time_parse(time, &backup.taken_at, NULL) || stat(path, &status) != 0)
            continue;
        g_strlcpy(backup.name, name, sizeof backup.name);
        backup.size = status.st_size;
        g_array_append_val(backups, backup);
    }
    g_array_sort(backups, newest_first);
    return backups;
}

/* The log only grows, so the largest backup is normally the newest. If it is not, the log may have been
 * lost, and copies of an empty one must not push out the last good backup. */
static bool rotate(const char *folder, int folder_fd, const char *added, GError **error)
{
    g_autoptr(GArray) backups = list_backups(folder);
    const Backup *largest = NULL;
    for (guint i = 0; i < backups->len; i++) {
        const Backup *backup = &g_array_index(backups, Backup, i);
        if (!backup->partial && (!largest || backup->size > largest->size))
            largest = backup;
    }
    guint kept = 1;
    for (guint i = 0; i < backups->len; i++) {
        const Backup *backup = &g_array_index(backups, Backup, i);
        bool keep = g_str_equal(backup->name, added) ||
                    (!backup->partial && kept++ < ls_setting_number("LIFESTREAM_BACKUP_KEEP")) ||
                    backup == largest;
        if (!keep && unlinkat(folder_fd, backup->name, 0) != 0)
            return ls_fail_path(error, "delete an old backup in", folder);
    }
    return true;
}

static char *add_alone(const char *folder, int folder_fd, LsBackupTaken *taken, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *name = g_date_time_format(now, NAME_FORMAT);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    taken->files_beside = true;
    bool done = ls_backup_download(path, taken, error) &&
                (fsync(folder_fd) == 0 || ls_fail_path(error, "sync", folder)) &&
                rotate(folder, folder_fd, name, error) && ls_backup_files_prune(path, error);
    return done ? g_steal_pointer(&path) : NULL;
}

char *ls_backup_folder_add(const char *folder, LsBackupTaken *taken, GError **error)
{
    /* The folder is not created: if it is missing, so is probably the disk that it should be on. */
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) {
        ls_fail_path(error, "open the folder", folder);
        return NULL;
    }
    /* Under the lock, a partial file is one that was abandoned. */
    bool alone = flock(fd, LOCK_EX) == 0 || ls_fail_path(error, "lock", folder);
    char *path = alone ? add_alone(folder, fd, taken, error) : NULL;
    close(fd);
    return path;
}

static bool is_due(const char *folder)
{
    g_autoptr(GArray) backups = list_backups(folder);
    for (guint i = 0; i < backups->len; i++) {
        const Backup *backup = &g_array_index(backups, Backup, i);
        GTimeSpan age = g_get_real_time() - backup->taken_at;
        /* One from the future was taken under a wrong clock. */
        if (!backup->partial && age >= 0)
            return age >= ls_setting_number("LIFESTREAM_BACKUP_HOURS") * G_TIME_SPAN_HOUR;
    }
    return true;
}

/* A container's first process gets no signal that it does not handle. */
static void leave(int signal)
{
    _exit(0);
}

void ls_backup_folder_tend(const char *folder)
{
    ls_log_start("backup");
    signal(SIGTERM, leave);
    signal(SIGINT, leave);
    LsTrouble trouble = { 0 };
    for (guint retry = 1;;) {
        LsBackupTaken taken = { 0 };
        g_autoptr(GError) error = NULL;
        g_autofree char *path = is_due(folder) ? ls_backup_folder_add(folder, &taken, &error) : NULL;
        ls_trouble_report(&trouble, "taking a backup", error);
        if (path)
            g_message("wrote and verified %s, with %" G_GUINT64_FORMAT " records and %u files", path,
                      taken.records, taken.files.named - taken.files.lost);
        sleep(error ? retry : LOOK_SECONDS);
        retry = error ? MIN(2 * retry, LONGEST_RETRY_SECONDS) : 1;
    }
}
