/* Matter's CSV. Its only date is that of the last interaction. */
#include "import/read/record.h"

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    ls_record_date(record, "last_interaction_date", row);
    ls_record_names(record, "tags", ";", row->tags);
    row->read = ls_record_mark(record, "read", row);
    row->pinned = ls_record_mark(record, "favorited", row);
    row->archived =
        ls_record_holds_data(json_object_get(record, "in_queue")) && !ls_record_mark(record, "in_queue", row);
}

const LsRecordFormat ls_format_matter = { "matter-csv",
                                          { "url", "in_queue" },
                                          read_record,
                                          LS_KEYS("url", "title", "last_interaction_date", "tags", "read",
                                                  "favorited", "in_queue") };
