/* Other tools' exports, and what their apps send. */
#include "import/gpx/read.h"
#include "import/read/listens.h"
#include "import/read/read.h"
#include "services/ingest/life/places/sealed.h"
#include "subjects/listen/listenbrainz.h"
#include "subjects/place/events.h"
#include "subjects/place/owntracks.h"
#include "tests/fuzz/targets.h"

#include <archive.h>
#include <archive_entry.h>

static const LsDraft draft = { .source = "fuzz", .token = "t" };

static la_ssize_t append(struct archive *zip, void *out, const void *bytes, size_t length)
{
    g_string_append_len(out, bytes, (gssize)length);
    return (la_ssize_t)length;
}

/* A fuzzer cannot get past a ZIP's checksums. So an input that starts with a form feed is packed: each
 * member is a form feed, its name on a line, and its content. */
static GString *file_of(const char *bytes, size_t length)
{
    if (*bytes != '\f')
        return g_string_new_len(bytes, (gssize)length);
    GString *file = g_string_new(NULL);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_set_bytes_per_block(zip, 0);
    archive_write_open(zip, file, NULL, append, NULL);
    g_auto(GStrv) members = g_strsplit(bytes + 1, "\f", -1);
    for (char **member = members; *member; member++) {
        char *content = *member;
        const char *name = strsep(&content, "\n");
        if (!content || !*name)
            continue;
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, name);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)strlen(content));
        archive_write_header(zip, entry);
        archive_write_data(zip, content, strlen(content));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return file;
}

static bool take_row(LsImportRow *row, void *unused)
{
    g_assert(row->url || row->kind != LS_ENTRY_LINK || row->refusal);
    if (!row->refusal) {
        assert_text(row->url);
        assert_text(row->title);
        assert_text(row->note);
    }
    ls_import_row_free(row);
    return true;
}

void fuzz_import(const char *bytes, size_t length)
{
    g_autoptr(GString) file = file_of(bytes, length);
    ls_import_read(file->str, file->len, NULL, take_row, NULL, NULL);
}

static bool take_listen(const LsExportedListen *listen, void *unused, GError **error)
{
    g_assert(listen->record || listen->problem);
    if (listen->record)
        use_event(ls_listenbrainz_event(listen->record, draft, NULL, NULL));
    return true;
}

static bool take_point(const LsFix *fix, double altitude, void *unused, GError **error)
{
    use_event(ls_location_event(draft, "watch", fix, altitude, NULL));
    return true;
}

/* Listens, GPX and OwnTracks. */
void fuzz_life(const char *bytes, size_t length)
{
    g_autoptr(GString) file = file_of(bytes, length);
    ls_listens_read(file->str, file->len, take_listen, NULL, NULL);
    ls_gpx_read(bytes, length, take_point, NULL, &(LsGpxFaults){ 0 }, NULL);

    g_autoptr(json_t) message = ls_json_parse(bytes, length, NULL, NULL);
    if (ls_owntracks_is(message, "location"))
        use_event(ls_owntracks_event(message, NULL, &draft, NULL));
    if (ls_owntracks_is(message, "encrypted"))
        json_decref(ls_owntracks_unseal(message, "key", NULL));
}
