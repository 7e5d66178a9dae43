/* Events, as the stream, the API and a backup bring them. */
#include "common/backup.h"
#include "common/event-json.h"
#include "common/event-summary.h"
#include "subjects/projection.h"
#include "subjects/words/searchable.h"
#include "tests/fuzz/targets.h"

static GPtrArray *new_history(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ls_event_unref);
}

static void use_history(GPtrArray *history)
{
    for (guint i = 0; i < history->len; i++) {
        g_autoptr(json_t) shown = ls_event_to_json(history->pdata[i]);
        g_autofree char *summary = ls_event_summary(history->pdata[i]);
        g_assert(shown);
        assert_text(summary);
    }
    g_auto(LsProjection) projection = ls_projection_new();
    ls_project(history, &projection);

    const LsKind *kind = ls_kind_find(((const LsEvent *)history->pdata[0])->subject);
    if (!kind || !kind->fold || !kind->searchable)
        return;
    ls_events_sort(history);
    void *state = kind->fold(history, NULL);
    ls_searchable_free(kind->searchable(state));
    kind->free(state);
}

void use_event(LsEvent *event)
{
    if (!event)
        return;
    g_autoptr(GPtrArray) history = new_history();
    g_ptr_array_add(history, event);
    use_history(history);
}

void fuzz_event(const char *bytes, size_t length)
{
    use_event(ls_event_parse(bytes, length, LS_LANE_LIVE, 1, NULL));
}

/* An event on each line. Those after the first are about its subject, so that they make a history. */
void fuzz_json(const char *bytes, size_t length)
{
    g_autoptr(GPtrArray) history = new_history();
    g_auto(GStrv) lines = g_strsplit(bytes, "\n", -1);
    for (char **line = lines; *line; line++) {
        const LsEvent *first = history->len > 0 ? history->pdata[0] : NULL;
        const LsDraft draft = { .token = "t", .subject_id = first ? first->subject_id : NULL };
        g_autoptr(json_t) object = ls_json_parse(*line, strlen(*line), NULL, NULL);
        g_autoptr(LsEvent) event = object ? ls_event_from_json(object, &draft, NULL) : NULL;
        if (event && (!first || (g_str_equal(event->subject, first->subject) &&
                                 g_str_equal(event->subject_id, first->subject_id))))
            g_ptr_array_add(history, g_steal_pointer(&event));
    }
    if (history->len > 0)
        use_history(history);
}

/* A fuzzer cannot get past the checksum, so the records and files are read without it too. */
void fuzz_backup(const char *bytes, size_t length)
{
    LsBackupReader reader;
    ls_backup_open(&reader, bytes, length, NULL);
    const char *end = bytes + length;
    reader = (LsBackupReader){ .at = bytes, .end = end, .files_at = bytes, .files_end = end };
    for (LsBackupRecord record; ls_backup_read(&reader, &record);)
        g_assert((const char *)record.bytes + record.length < end);
    for (LsBackupFile file; ls_backup_read_file(&reader, &file);)
        g_assert((const char *)file.bytes + file.length < end);
}
