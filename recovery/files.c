#include "recovery/files.h"

#include "common/error.h"
#include "common/json.h"
#include "files/holds.h"

#include <string.h>

#define REPORT_PAUSE G_TIME_SPAN_SECOND

bool ls_named_files_each(LsDb *db, const char *only,
                         bool (*visit)(const LsNamedFile *file, void *data, GError **error), void *data,
                         GError **error)
{
    for (LsDigest last = { "" };;) {
        g_autoptr(PGresult) rows =
            ls_db_run(db, "recovery/sql/list-files", LS_PARAMS(last.text, only), error);
        if (!rows || PQntuples(rows) == 0)
            return rows != NULL;
        for (int row = 0; row < PQntuples(rows); row++) {
            LsNamedFile file = { ls_db_text(rows, row, 0), (guint64)ls_db_int(rows, row, 1),
                                 ls_db_text(rows, row, 2) };
            if (!visit(&file, data, error))
                return false;
            g_strlcpy(last.text, file.sha256, sizeof last.text);
        }
    }
}

bool ls_named_files_exist(LsDb *db, const char *sha256, bool *named, GError **error)
{
    g_autoptr(PGresult) row = ls_db_run(db, "recovery/sql/is-file-named", LS_PARAMS(sha256), error);
    *named = row && ls_db_bool(row, 0, 0);
    return row != NULL;
}

typedef struct {
    LsDb *db;
    LsPlace *place; /* or NULL */
    bool quick;
    bool (*report)(const json_t *line, void *data);
    void *data;
    json_int_t files, bytes, missing, damaged;
    gint64 reported_at;
} Check;

/* Takes @line. */
static bool send_line(Check *check, json_t *line, GError **error)
{
    g_autoptr(json_t) owned = line;
    check->reported_at = g_get_monotonic_time();
    return check->report(line, check->data) || ls_fail(error, LS_ERROR_TRANSIENT, "the client has gone");
}

static json_t *totals(const Check *check)
{
    g_autofree char *store = check->place ? g_utf8_make_valid(check->place->name, -1) : NULL;
    return json_pack("{s:s?, s:I, s:I, s:I, s:I}", "store", store, "files", check->files, "bytes",
                     check->bytes, "missing", check->missing, "damaged", check->damaged);
}

/* "missing", "damaged" or NULL. Sets @fault for the first two. */
static const char *find_problem(const Check *check, const LsNamedFile *file, GError **fault)
{
    LsObject object;
    if (!ls_files_place(fault) ||
        !check->place->stat(check->place, ls_file_key(file->sha256).text, &object, fault))
        return "missing";
    bool sound = check->quick
                     ? object.size == file->size || ls_fail(fault, LS_ERROR_NOT_FOUND, "its size is wrong")
                     : ls_place_read_checked(check->place, file->sha256, NULL, NULL, fault);
    return sound ? NULL : "damaged";
}

static bool check_file(const LsNamedFile *file, void *data, GError **error)
{
    Check *check = data;
    g_autoptr(GError) fault = NULL;
    const char *problem = find_problem(check, file, &fault);
    if (problem && fault->code == LS_ERROR_TRANSIENT)
        return ls_fail(error, LS_ERROR_TRANSIENT, "%s", fault->message);
    /* It may have been forgotten since it was listed. */
    bool named = true;
    if (problem && !ls_named_files_exist(check->db, file->sha256, &named, error))
        return false;
    if (!named)
        return true;
    check->files++;
    check->bytes += (json_int_t)file->size;
    if (!problem)
        return g_get_monotonic_time() - check->reported_at < REPORT_PAUSE ||
               send_line(check, totals(check), error);
    ++*(g_str_equal(problem, "missing") ? &check->missing : &check->damaged);
    return send_line(check,
                     json_pack("{s:s, s:s, s:s, s:o}", "problem", problem, "sha256", file->sha256,
                               "subject_id", file->subject_id, "detail", ls_json_from_text(fault->message)),
                     error);
}

/* This needs the rights to write, to list and to delete. */
static bool try_store(LsPlace *place, GError **error)
{
    LsUuid unique = ls_uuid_new();
    LsDigest name = ls_digest(unique.text, sizeof unique.text);
    return ls_erasure_begin(place, name.text, &(bool){ false }, error) &&
           ls_erasure_end(place, name.text, error);
}

void ls_recovery_check_files(LsDb *db, const char *only, bool quick,
                             bool (*report)(const json_t *line, void *data), void *data)
{
    Check check = { db, ls_files_place(NULL), quick, report, data, .reported_at = g_get_monotonic_time() };
    g_autoptr(GError) error = NULL;
    bool done = (!check.place || try_store(check.place, &error)) &&
                ls_named_files_each(db, only, check_file, &check, &error);
    json_t *last = totals(&check);
    json_object_set_new(last, "nearly_full", json_boolean(ls_files_nearly_full()));
    json_object_set_new(last, done ? "done" : "error",
                        done ? json_true() : ls_json_from_text(error->message));
    send_line(&check, last, NULL);
}

/* Takes @file. If it was forgotten while it was being stored, it is left as one that no event came to name.
 */
static bool settle(LsDb *db, const char *sha256, LsFile *file, GError **error)
{
    g_autofree LsFile *stored = file;
    if (!stored)
        return false;
    bool named = false;
    bool fine = g_str_equal(stored->sha256, sha256)
                    ? ls_named_files_exist(db, sha256, &named, error)
                    : ls_fail(error, LS_ERROR_INVALID, "the body is not the file %s", sha256);
    ls_hold_release(stored->sha256, named);
    return fine;
}

bool ls_recovery_put_file(LsDb *db, const char *sha256, int fd, GError **error)
{
    bool named;
    return ls_named_files_exist(db, sha256, &named, error) &&
           (named || ls_fail(error, LS_ERROR_NOT_FOUND, "the log names no such file")) &&
           settle(db, sha256, ls_files_put_descriptor(fd, "", "", error), error);
}

bool ls_recovery_load_files(LsDb *db, LsBackupReader backup, GError **error)
{
    for (LsBackupFile file; ls_backup_read_file(&backup, &file);) {
        bool named;
        if (!ls_named_files_exist(db, file.name.text, &named, error))
            return false;
        if (named && g_str_equal(ls_digest(file.bytes, file.length).text, file.name.text) &&
            !settle(db, file.name.text, ls_files_put(file.bytes, file.length, "", "", error), error))
            return false;
    }
    return true;
}
