/* JSON: a tree that has a reader of its own, an array of records, or records one after another. */
#include "import/read/record.h"
#include "import/read/slice.h"

/* The first records may be the broken ones. */
#define RECORDS_TRIED 20
#define BROKEN_OFF "the list breaks off here, so the file may be incomplete"

static const LsRecordFormat *const formats[] = {
    &ls_format_lifestream, &ls_format_pinboard,   &ls_format_wallabag,
    &ls_format_wallabag_1, &ls_format_omnivore,   &ls_format_readeck,
    &ls_format_goodlinks,  &ls_format_plain_json, NULL,
};

static const LsRecordFormat *find_format(LsSpan rest, bool by_line)
{
    const LsRecordFormat *format = NULL;
    LsSpan object;
    for (int i = 0; !format && i < RECORDS_TRIED && ls_slice_next_record(&rest, &object, by_line); i++) {
        g_autoptr(json_t) record = ls_slice_parse(object, (LsSpan){ 0 }, NULL);
        format = ls_record_format(formats, record);
    }
    return format;
}

static bool read_records(LsSource *source, LsSpan *rest, bool by_line)
{
    const LsRecordFormat *format = find_format(*rest, by_line);
    if (!format)
        return false;
    source->format = format->name;
    for (LsSpan object; !source->stopped && ls_slice_next_record(rest, &object, by_line);) {
        g_autoptr(json_t) record = ls_slice_record(source, object, (LsSpan){ 0 });
        if (!record)
            continue;
        LsImportRow *row = ls_import_row_new();
        format->read(record, row, source);
        if (!format->uses_all)
            ls_record_leave_out(source, record, format->uses);
        ls_source_emit(source, row, object.start);
    }
    return true;
}

/* Files that were joined end to end are several arrays. */
static bool read_arrays(LsSource *source)
{
    const char *end = ls_span_end(source->text);
    const char *at = source->text.start;
    bool known = false;
    while (at < end && *at == '[') {
        LsSpan rest = ls_span_between(at + 1, end);
        if (!read_records(source, &rest, false))
            break;
        known = true;
        if (!ls_span_starts_with(rest, "]")) {
            ls_source_refuse(source, BROKEN_OFF, rest.start);
            return true;
        }
        at = ls_skip_space(rest.start + 1, end);
    }
    if (known && at < end)
        ls_source_refuse(source, "the rest of the file is not part of the list", at);
    return known;
}

/* An API's answer has its records under a name such as "results". */
static bool read_wrapped(LsSource *source)
{
    LsSpan members = { source->text.start + 1, source->text.length - 1 };
    bool known = false;
    for (LsSpan value; ls_slice_next(&members, &value);) {
        LsSpan rest = ls_slice_items(value);
        if (rest.length == 0 || !read_records(source, &rest, false))
            continue;
        known = true;
        if (!ls_span_starts_with(rest, "]"))
            ls_source_refuse(source, BROKEN_OFF, rest.start);
    }
    return known;
}

static bool read_values(LsSource *source)
{
    if (*source->text.start != '{')
        return read_arrays(source);
    LsSpan lines = source->text;
    LsSpan values = source->text;
    return ls_read_browser_json(source) || ls_read_karakeep(source) || ls_read_linkwarden(source) ||
           read_records(source, &lines, true) || read_records(source, &values, false) || read_wrapped(source);
}

/* Someone may have put comments above it. */
bool ls_read_json(LsSource *source)
{
    const LsSpan whole = source->text;
    const char *end = ls_span_end(whole);
    while (ls_span_starts_with(source->text, "//") || ls_span_starts_with(source->text, "#"))
        source->text =
            ls_span_between(ls_skip_space(ls_span_end(ls_line_at(source->text.start, end)), end), end);
    bool known = source->text.length > 0 && read_values(source);
    source->text = whole;
    return known;
}
