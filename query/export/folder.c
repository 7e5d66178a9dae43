/* A line of JSON for each entry, from which `lifestream export --to` keeps a folder of Markdown. */
#include "common/text.h"
#include "query/export/document.h"
#include "query/export/format.h"

/* Its file would be named after its address for good, although a title is on its way. */
static bool awaits_title(const json_t *entry)
{
    return ls_is_empty(ls_json_text(entry, "title")) && g_str_equal(ls_export_text(entry, "status"), "new") &&
           !ls_json_text(entry, "fetch_error") && json_array_size(json_object_get(entry, "pending")) > 0;
}

static void write_entry(LsExport *export, json_t *entry)
{
    g_autoptr(json_t) used = json_array();
    g_autoptr(GString) text = ls_document_new(entry, used);
    json_t *files = json_object();
    for (size_t i = 0; i < json_array_size(used); i++) {
        g_autofree char *path = ls_export_file_path(json_array_get(used, i));
        json_object_set(files, path, json_object_get(json_array_get(used, i), "sha256"));
    }
    g_autoptr(json_t) line =
        json_pack("{s:s, s:s?, s:s, s:o}", "subject_id", ls_export_text(entry, "subject_id"), "title",
                  awaits_title(entry) ? NULL : ls_export_title(entry), "markdown", text->str, "files", files);
    ls_json_append(export->out, line);
    g_string_append_c(export->out, '\n');
}

const LsExportFormat ls_export_folder = {
    "folder", "application/x-ndjson", "jsonl", .has_text = true, .write = write_entry,
};
