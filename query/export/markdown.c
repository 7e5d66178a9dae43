/* A ZIP of Markdown files, one for each entry, with their pictures and uploads. */
#include "query/export/document.h"
#include "query/export/format.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

#define NAME_BYTES 80
#define FLUSH_BYTES (256 * 1024)

typedef struct {
    struct archive *zip;
    GHashTable *files; /* the paths of those that it has */
} Archive;

/* Letters and digits only, and then the id: unique, and fit for any file system. */
static char *file_name(const json_t *entry)
{
    const char *title = ls_export_title(entry);
    GString *name = g_string_new(NULL);
    for (const char *at = title; *at && name->len < NAME_BYTES; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c) || (name->len > 0 && g_unichar_ismark(c)))
            g_string_append_unichar(name, c);
        else if (name->len > 0 && name->str[name->len - 1] != '-')
            g_string_append_c(name, '-');
    }
    if (name->len > 0 && name->str[name->len - 1] != '-')
        g_string_append_c(name, '-');
    g_string_append_printf(name, "%s.md", strchr(ls_export_text(entry, "subject_id"), ':') + 1);
    return g_string_free(name, FALSE);
}

static la_ssize_t append_bytes(struct archive *zip, void *data, const void *bytes, size_t length)
{
    LsExport *export = data;
    if (g_string_append_len(export->out, bytes, (gssize)length)->len > (size_t)FLUSH_BYTES)
        ls_export_flush(export);
    return (la_ssize_t)length;
}

static void begin(LsExport *export)
{
    /* libarchive takes names in the thread's locale. */
    uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
    Archive *archive = export->state = g_new(Archive, 1);
    *archive = (Archive){ archive_write_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    archive_write_set_format_zip(archive->zip);
    archive_write_set_options(archive->zip, "compression-level=1");
    archive_write_set_bytes_per_block(archive->zip, 0);
    archive_write_open(archive->zip, export, NULL, append_bytes, NULL);
}

static void add_member(struct archive *zip, const json_t *entry, const char *name, const void *bytes,
                       size_t length)
{
    g_autofree char *path = g_strconcat("lifestream/", name, NULL);
    struct archive_entry *member = archive_entry_new();
    archive_entry_set_pathname(member, path);
    archive_entry_set_mode(member, AE_IFREG | 0644);
    archive_entry_set_size(member, (la_int64_t)length);
    archive_entry_set_mtime(member, ls_export_time(entry, "saved_at"), 0);
    archive_write_header(zip, member);
    archive_write_data(zip, bytes, length);
    archive_entry_free(member);
}

static void add_file(LsExport *export, const json_t *entry, const json_t *file)
{
    Archive *archive = export->state;
    g_autofree char *path = ls_export_file_path(file);
    g_autoptr(GBytes) bytes = g_hash_table_add(archive->files, g_strdup(path))
                                  ? ls_export_read_file(export, ls_json_text(file, "sha256"))
                                  : NULL;
    if (bytes)
        add_member(archive->zip, entry, path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void write_entry(LsExport *export, json_t *entry)
{
    Archive *archive = export->state;
    g_autoptr(json_t) files = json_array();
    g_autoptr(GString) text = ls_document_new(entry, files);
    g_autofree char *name = file_name(entry);
    add_member(archive->zip, entry, name, text->str, text->len);
    for (size_t i = 0; i < json_array_size(files); i++)
        add_file(export, entry, json_array_get(files, i));
}

static void end(LsExport *export)
{
    g_autofree Archive *archive = export->state;
    archive_write_free(archive->zip);
    g_hash_table_unref(archive->files);
    locale_t used = uselocale(LC_GLOBAL_LOCALE);
    if (used != LC_GLOBAL_LOCALE)
        freelocale(used);
}

const LsExportFormat ls_export_markdown = {
    "markdown", "application/zip", "zip", .has_text = true, .begin = begin, .write = write_entry, .end = end,
};
