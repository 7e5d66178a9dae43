/* Pinboard's JSON. */
#include "import/read/record.h"

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "href");
    row->title = ls_record_text(record, "description");
    row->note = ls_record_text(record, "extended");
    ls_record_date(record, "time", row);
    ls_record_names(record, "tags", " ", row->tags);
    row->read = ls_record_is(record, "toread", "no");
    row->visibility = ls_record_flag(record, "shared") ? "public" : NULL;
}

const LsRecordFormat ls_format_pinboard = { "pinboard-json",
                                            { "href", "description" },
                                            read_record,
                                            LS_KEYS("href", "description", "extended", "time", "tags",
                                                    "toread", "shared") };
