/* Readwise Reader's CSV. */
#include "import/read/record.h"

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    ls_record_date(record, "saved_date", row);
    ls_record_names(record, "document_tags", ",", row->tags);
    ls_import_set_archived(row, ls_record_is(record, "location", "archive"));
    row->pinned = ls_record_is(record, "location", "shortlist");
    if (ls_record_is(record, "location", "feed"))
        ls_import_refuse(row, "it is an item of a feed, and was never saved");
}

const LsRecordFormat ls_format_readwise = { "readwise-csv",
                                            { "url", "saved_date", "location" },
                                            read_record,
                                            LS_KEYS("url", "title", "saved_date", "document_tags",
                                                    "location") };
