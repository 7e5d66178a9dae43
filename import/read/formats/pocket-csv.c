/* Pocket's CSV. */
#include "import/read/record.h"

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    ls_record_date(record, "time_added", row);
    ls_record_names(record, "tags", "|", row->tags);
    ls_import_set_archived(row, ls_record_is(record, "status", "archive"));
    g_autofree char *status = ls_record_text(record, "status");
    if (status && !row->archived && !ls_record_is(record, "status", "unread"))
        ls_import_warn(row, "its status is neither unread nor archive, and was left out");
}

const LsRecordFormat ls_format_pocket_csv = { "pocket-csv",
                                              { "url", "time_added" },
                                              read_record,
                                              LS_KEYS("url", "title", "time_added", "tags", "status") };
