#include "import/importer.h"

#include "commands/supplied.h"
#include "import/log.h"
#include "import/read/read.h"
#include "import/report.h"
#include "import/restore.h"
#include "import/searches.h"
#include "import/sharing.h"
#include "subjects/import/events.h"

#include <string.h>
#include <sys/mman.h>

#define BATCH_BYTES ((size_t)4 << 20)

typedef struct {
    const LsImportOptions *options;
    LsDb *db;
    LsOutbox *outbox;
    LsImportWatcher watcher;
    GPtrArray *batch;
    size_t batch_bytes;
    GHashTable *seen; /* the ids of this import's links and saves, which the ledger may not have yet */
    LsDigest digest;  /* of the file */
    guint renames;
    json_t *searches;
    LsImportReport report;
    const char *id; /* NULL until it has something to write */
    bool cancelled;
    GError *error;
} Importer;

static void decide(Importer *importer, const LsKnown *known, LsImportEntry *entry)
{
    const char *subject_id = entry->subject_id.text;
    LsUuid id;
    entry->known = ls_known_link(known, subject_id);
    bool is_unseen = !g_hash_table_contains(importer->seen, subject_id);
    bool stored = ls_known_save_id(known, subject_id, entry->content, &id);
    if (g_hash_table_contains(importer->seen, id.text)) {
        entry->outcome = LS_ENTRY_MERGED;
    } else if (stored) {
        entry->outcome = LS_ENTRY_UNCHANGED;
        entry->matches = ls_known_other_import(known, id.text);
    } else if (ls_import_entry_make_save(entry, importer->outbox, id.text)) {
        g_hash_table_add(importer->seen, g_strdup(id.text));
        entry->outcome = is_unseen && !entry->known ? LS_ENTRY_NEW : LS_ENTRY_MERGED;
    }
    entry->is_first = !entry->row->refusal && g_hash_table_add(importer->seen, g_strdup(subject_id));
}

typedef struct {
    LsImportEntry *entry;
    GAsyncQueue *done;
} Reading;

static void on_article_read(LsEvent *content, const char *reason, void *data)
{
    g_autoptr(GAsyncQueue) done = ((Reading *)data)->done;
    LsImportEntry *entry = ((Reading *)data)->entry;
    entry->article = content;
    if (reason)
        ls_import_warn(entry->row, "its saved article was not used, because %s", reason);
    g_async_queue_push(done, data);
}

static void read_articles(const GPtrArray *batch)
{
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    guint count = 0;
    for (guint i = 0; i < batch->len; i++) {
        LsImportEntry *entry = batch->pdata[i];
        const char *html = entry->row->html;
        if (!entry->added || !html || (entry->row->findings && !ls_import_restores_page(entry)))
            continue;
        Reading reading = { entry, g_async_queue_ref(done) };
        ls_supplied_read_article(entry->added, html, strlen(html), on_article_read,
                                 g_memdup2(&reading, sizeof reading));
        count++;
    }
    while (count-- > 0)
        g_free(g_async_queue_pop(done));
}

static bool start(Importer *importer, const char *format, GError **error)
{
    importer->id = ls_outbox_draft(importer->outbox, &ls_import_started, NULL).correlation_id;
    return ls_import_log_add(importer->outbox, &ls_import_started, importer->id,
                             json_pack("{s:s*, s:s, s:s, s:s*}", "name", importer->options->name, "format",
                                       format, "sha256", importer->digest.text, "tag",
                                       importer->options->tag),
                             error);
}

static bool write_batch(Importer *importer, GError **error)
{
    read_articles(importer->batch);
    for (guint i = 0; i < importer->batch->len; i++) {
        LsImportEntry *entry = importer->batch->pdata[i];
        if (!entry->added && !entry->matches)
            continue;
        if (!importer->id && !start(importer, entry->row->format, error))
            return false;
        if (entry->added &&
            !ls_import_restore_renames(entry, &importer->renames, importer->db, importer->outbox, error))
            return false;
        ls_import_entry_write(entry, importer->outbox);
    }
    return ls_outbox_send(importer->outbox, error);
}

static json_t *summarize(const Importer *importer)
{
    json_t *summary = json_pack("{s:s?}", "correlation_id", importer->id);
    json_object_update_new(summary, ls_import_report_summary(&importer->report));
    return summary;
}

static void account_for_batch(Importer *importer)
{
    for (guint i = 0; i < importer->batch->len; i++)
        ls_import_report_add(&importer->report, importer->batch->pdata[i]);
    json_t *progress = summarize(importer);
    json_object_set_new(progress, "percent", json_integer((int)(100 * importer->report.progress)));
    importer->watcher.batch_done(importer->batch, progress, importer->watcher.data);
    g_ptr_array_set_size(importer->batch, 0);
    importer->batch_bytes = 0;
}

/* Each link is asked for once, since its whole history comes back. */
static LsKnown *load_known(const Importer *importer, GError **error)
{
    g_autoptr(GHashTable) asked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) subject_ids = g_ptr_array_new();
    for (guint i = 0; i < importer->batch->len; i++) {
        LsImportEntry *entry = importer->batch->pdata[i];
        if (g_hash_table_add(asked, entry->subject_id.text))
            g_ptr_array_add(subject_ids, entry->subject_id.text);
    }
    return ls_known_load(importer->db, subject_ids, importer->digest.text, error);
}

static bool run_batch(Importer *importer, GError **error)
{
    g_autoptr(LsKnown) known = load_known(importer, error);
    if (!known)
        return false;
    for (guint i = 0; i < importer->batch->len; i++)
        if (!((LsImportEntry *)importer->batch->pdata[i])->row->refusal)
            decide(importer, known, importer->batch->pdata[i]);
    if (!ls_import_decide_sharing(importer->batch, known, importer->db, error))
        return false;
    if (!importer->options->dry_run && !write_batch(importer, error))
        return false;
    account_for_batch(importer);
    return true;
}

static bool on_row(LsImportRow *row, void *data)
{
    Importer *importer = data;
    json_array_extend(importer->searches, row->searches);
    LsImportEntry *entry = ls_import_entry_new(row, importer->options);
    g_ptr_array_add(importer->batch, entry);
    importer->batch_bytes += strlen(entry->content);
    if (importer->batch->len < LS_OUTBOX_BATCH && importer->batch_bytes < BATCH_BYTES)
        return true;
    return run_batch(importer, &importer->error) &&
           !(importer->cancelled = importer->id && ls_import_is_withdrawn(importer->db, importer->id));
}

static bool save_searches(Importer *importer, GError **error)
{
    if (importer->cancelled || json_array_size(importer->searches) == 0)
        return true;
    g_autoptr(GPtrArray) events = ls_import_plan_searches(importer->db, importer->searches, importer->options,
                                                          importer->outbox, &importer->report, error);
    if (!events || events->len == 0 || importer->options->dry_run)
        return events != NULL;
    if (!importer->id && !start(importer, importer->report.format, error))
        return false;
    for (guint i = 0; i < events->len; i++)
        ls_outbox_add(importer->outbox, ls_event_ref(events->pdata[i]));
    return true;
}

static json_t *finish(Importer *importer, GError **error)
{
    const LsImportReport *report = &importer->report;
    if (importer->error) {
        g_propagate_error(error, importer->error);
        return NULL;
    }
    if ((importer->batch->len > 0 && !run_batch(importer, error)) || !save_searches(importer, error))
        return NULL;
    if (importer->id && (!ls_import_log_add(importer->outbox, &ls_import_finished, importer->id,
                                            ls_import_report_counts(report), error) ||
                         !ls_outbox_send(importer->outbox, error)))
        return NULL;
    json_t *summary = summarize(importer);
    json_object_update_new(summary, json_pack("{s:i, s:i, s:b, s:b, s:O, s:O}", "articles", report->articles,
                                              "warned", report->warned, "dry_run", importer->options->dry_run,
                                              "cancelled", importer->cancelled, "skips", report->skips,
                                              "warnings", report->warnings));
    json_object_update_new(summary, json_pack("{s:i, s:i, s:O}", "kept_private", report->kept_private,
                                              "shared", report->shared, "searches", report->searches));
    return summary;
}

/* A piece at a time, since all of the file that has been read would count as our memory. */
static LsDigest digest_of(GMappedFile *file)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    char *bytes = g_mapped_file_get_contents(file);
    for (size_t at = 0, length = g_mapped_file_get_length(file); at < length; at += BATCH_BYTES) {
        size_t piece = MIN(BATCH_BYTES, length - at);
        g_checksum_update(checksum, (const guchar *)bytes + at, (gssize)piece);
        madvise(bytes + at, piece, MADV_DONTNEED);
    }
    LsDigest digest;
    g_strlcpy(digest.text, g_checksum_get_string(checksum), sizeof digest.text);
    return digest;
}

json_t *ls_import_run(GMappedFile *file, const LsImportOptions *options, LsDb *db, LsOutbox *outbox,
                      LsImportWatcher watcher, GError **error)
{
    g_autoptr(GPtrArray) batch = g_ptr_array_new_with_free_func((GDestroyNotify)ls_import_entry_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(json_t) searches = json_array();
    Importer importer = { options,
                          db,
                          outbox,
                          watcher,
                          .batch = batch,
                          .seen = seen,
                          .searches = searches,
                          .digest = digest_of(file),
                          .report = ls_import_report_init() };
    json_t *report = ls_import_read(g_mapped_file_get_contents(file), g_mapped_file_get_length(file),
                                    options->encoding, on_row, &importer, error)
                         ? finish(&importer, error)
                         : NULL;
    ls_import_report_clear(&importer.report);
    return report;
}
