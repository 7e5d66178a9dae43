/* Instapaper's CSV, whose folder is either a state or a folder. */
#include "import/read/record.h"

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    row->note = ls_record_text(record, "selection");
    ls_record_date(record, "timestamp", row);
    ls_record_names(record, "tags", ",", row->tags);
    ls_import_set_archived(row, ls_record_is(record, "folder", "archive"));
    row->pinned = ls_record_is(record, "folder", "starred");
    if (!row->archived && !row->pinned && !ls_record_is(record, "folder", "unread"))
        ls_import_add_name(row->folders, ls_json_text(record, "folder"));
}

const LsRecordFormat ls_format_instapaper = { "instapaper-csv",
                                              { "url", "selection", "folder" },
                                              read_record,
                                              LS_KEYS("url", "title", "selection", "timestamp", "tags",
                                                      "folder") };
