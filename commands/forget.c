#include "commands/forget.h"

#include "common/error.h"
#include "query/history/log.h"
#include "query/links.h"
#include "subjects/any/events.h"
#include "subjects/link/id.h"
#include "subjects/token/events.h"

#define ERASE_LIMIT (20 * G_TIME_SPAN_SECOND)
#define ERASE_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

json_t *ls_forgetting_plan(LsDb *db, const char *subject_id, GError **error)
{
    if (!subject_id) {
        ls_fail(error, LS_ERROR_INVALID, "subject_id: missing");
        return NULL;
    }
    g_autoptr(json_t) plan = ls_log_plan_forgetting(db, subject_id, error);
    size_t i;
    const json_t *subject;
    json_array_foreach (json_object_get(plan, "subjects"), i, subject) {
        if (g_str_equal(ls_json_text(subject, "subject"), ls_token_revoked.subject)) {
            ls_fail(error, LS_ERROR_INVALID, "a token cannot be forgotten, only revoked");
            return NULL;
        }
    }
    return g_steal_pointer(&plan);
}

bool ls_forgetting_add_tombstone(LsWrite *write, const char *subject, const char *subject_id, GError **error)
{
    LsDraft draft = ls_write_draft(write, &ls_subject_forgotten, subject_id);
    draft.subject = subject;
    return ls_write_add(write, ls_event_new(&draft, NULL, error));
}

bool ls_command_forget(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(json_t) plan = ls_forgetting_plan(db, subject_id, error);
    if (!plan)
        return false;
    const json_t *subjects = json_object_get(plan, "subjects");
    ls_write_expect(write, json_array_size(subjects));
    /* There may be nothing but dead letters. */
    if (json_array_size(subjects) == 0 &&
        !ls_forgetting_add_tombstone(write, ls_is_link_id(subject_id) ? "link" : NULL, subject_id, error))
        return false;
    size_t i;
    const json_t *subject;
    json_array_foreach (subjects, i, subject)
        if (ls_json_flag(subject, "whole") &&
            (!ls_forgetting_add_tombstone(write, ls_json_text(subject, "subject"),
                                          ls_json_text(subject, "subject_id"), error) ||
             !ls_write_drain(write, db, error)))
            return false;
    return ls_write_set_receipt(write, json_pack("{s:s}", "correlation_id", ls_write_correlation_id(write)));
}

gint64 ls_trash_count(LsDb *db, GError **error)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = "is:trashed";
    return ls_links_count(db, &query, error);
}

static bool check_trash(LsDb *db, const json_t *expected, GError **error)
{
    if (!json_is_integer(expected))
        return ls_fail(error, LS_ERROR_INVALID, "expect: must be the number of links in the trash");
    gint64 count = ls_trash_count(db, error);
    if (count == 0)
        return ls_fail(error, LS_ERROR_NOT_FOUND, "the trash is empty");
    return count > 0 && (count == json_integer_value(expected) ||
                         ls_fail(error, LS_ERROR_CONFLICT,
                                 "expect: the trash has %ld links now, so nothing was erased", count));
}

bool ls_command_empty_trash(LsWrite *write, LsDb *db, const json_t *expected, GError **error)
{
    ls_write_set_receipt(write, json_pack("{s:s}", "correlation_id", ls_write_correlation_id(write)));
    /* A repeat must not take what has been trashed since. */
    if (ls_write_count_stored(write, db) > 0) {
        ls_write_note_stored(write);
        return true;
    }
    /* Listed first, so that what is trashed meanwhile changes the count and is not among them. */
    g_autoptr(PGresult) rows = ls_db_run(db, "query/history/sql/list-trash", LS_NO_PARAMS, error);
    if (!rows || !check_trash(db, expected, error))
        return false;
    ls_write_expect(write, (size_t)PQntuples(rows));
    for (int row = 0; row < PQntuples(rows); row++)
        if (!ls_forgetting_add_tombstone(write, ls_db_text(rows, row, 0), ls_db_text(rows, row, 1), error) ||
            !ls_write_drain(write, db, error))
            return false;
    return true;
}

/* A small forget is worth waiting for. The scrubbing of PostgreSQL's files is not, and the answer says so. */
json_t *ls_forgetting_await(LsDb *db, const char *correlation_id)
{
    json_t *answer = json_pack("{s:s, s:b, s:b, s:n, s:n}", "correlation_id", correlation_id, "erasing", true,
                               "scrubbing", true, "obstacle", "files_obstacle");
    for (gint64 deadline = g_get_monotonic_time() + ERASE_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(ERASE_PAUSE)) {
        g_autoptr(json_t) progress = ls_log_follow_forgetting(db, correlation_id, NULL);
        json_object_update_existing(answer, progress);
        if (!ls_json_flag(answer, "erasing") || ls_json_flag(progress, "large"))
            break;
    }
    return answer;
}
