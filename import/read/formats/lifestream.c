/* Our own JSON Lines. Its text is kept to the letter. */
#include "import/read/record.h"

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = g_strdup(ls_json_text(record, "user_title"));
    row->note = g_strdup(ls_json_text(record, "note"));
    row->description = g_strdup(ls_json_text(record, "description"));
    ls_record_date(record, "saved_at", row);
    ls_record_names(record, "user_tags", ",", row->tags);
    row->read = ls_record_flag(record, "read");
    row->archived = ls_record_flag(record, "archived");
    row->pinned = ls_record_flag(record, "pinned");
    row->trashed = ls_record_flag(record, "trashed");
    row->visibility = ls_import_visibility(ls_json_text(record, "visibility"));
    row->kind = ls_record_is(record, "kind", "note")   ? LS_ENTRY_NOTE
                : ls_record_is(record, "kind", "file") ? LS_ENTRY_FILE
                                                       : LS_ENTRY_LINK;
    row->text = row->kind == LS_ENTRY_NOTE ? g_strdup(ls_json_text(record, "text_content")) : NULL;
    row->html = row->kind == LS_ENTRY_LINK ? ls_record_text(record, "reading_html") : NULL;
    json_object_del(record, "reading_html");
    row->findings = json_incref(record);
    if (json_is_array(json_object_get(record, "annotations")))
        row->annotations = json_incref(json_object_get(record, "annotations"));
}

const LsRecordFormat ls_format_lifestream = {
    "lifestream", { "url", "user_title", "user_tags" }, read_record, .uses_all = true
};
