/* Any other CSV or JSON whose records have a url, our own CSV among them. */
#include "common/text.h"
#include "import/read/record.h"

/* The names that each field goes by, the likeliest first, in lower case and with no separators. */
static const struct {
    const char *field;
    const char *const *names;
} fields[] = {
    { "url", LS_KEYS("url", "link", "href", "uri", "address", "urls", "links", "website", "webaddress",
                     "pageurl", "linkurl") },
    { "title", LS_KEYS("title", "name", "pagetitle", "headline", "titel", "titre") },
    { "note", LS_KEYS("note", "notes", "comment", "comments", "remark", "remarks", "memo") },
    { "description", LS_KEYS("description", "excerpt", "summary") },
    { "date", LS_KEYS("savedat", "createdat", "created", "dateadded", "added", "date", "addedat", "addedon",
                      "adddate", "saved", "savedon", "saveddate", "datesaved", "createdon", "createdtime",
                      "datecreated", "creationdate", "timeadded", "timestamp", "time", "datum") },
    { "tags", LS_KEYS("tags", "tagnames", "labels", "tag", "label", "keywords") },
    { "folder", LS_KEYS("folder", "folders", "collection", "category") },
    { "read", LS_KEYS("read", "isread", "readat") },
    { "unread", LS_KEYS("unread", "toread") },
    { "archived", LS_KEYS("archived", "isarchived", "archive") },
    { "pinned", LS_KEYS("pinned", "favorite", "favourite", "starred", "favorited", "favourited", "isfavorite",
                        "isstarred", "ispinned", "star") },
    { "visibility", LS_KEYS("visibility") },
    { "highlights", LS_KEYS("highlights") },
};

/* "date_added", "dateAdded" and "Date added:" all spell "dateadded". */
static bool spells(const char *key, const char *name)
{
    for (; *key; key++)
        if (!strchr(" _-:", *key) && g_ascii_tolower(*key) != *name++)
            return false;
    return !*name;
}

static const char *find_key(json_t *record, const char *const *names)
{
    const char *key;
    const json_t *value;
    for (; *names; names++)
        json_object_foreach (record, key, value)
            if (spells(key, *names))
                return key;
    return NULL;
}

static bool has_url(json_t *record)
{
    return find_key(record, fields[0].names) != NULL;
}

/* An "address" may as well be a person's, so a lesser name must come with a URL. */
static bool has_url_value(json_t *record)
{
    const char *key = find_key(record, fields[0].names);
    const char *text = key ? ls_json_text(record, key) : NULL;
    return key && (spells(key, "url") || (text && ls_span_starts_with_url(ls_span_of(text))));
}

/* Moves the fields out of @record, under our names for them. */
static json_t *take_fields(json_t *record)
{
    json_t *taken = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *key = find_key(record, fields[i].names);
        json_t *value = key ? json_object_get(record, key) : NULL;
        bool is_list = g_str_equal(fields[i].field, "highlights");
        bool may_be_list =
            is_list || g_str_equal(fields[i].field, "tags") || g_str_equal(fields[i].field, "folder");
        if (!value || json_is_object(value) || (json_is_array(value) ? !may_be_list : is_list))
            continue;
        json_object_set(taken, fields[i].field, value);
        json_object_del(record, key);
    }
    return taken;
}

/* An apostrophe keeps a spreadsheet from taking a cell for a formula, and is no part of the text. */
static void remove_guards(json_t *record)
{
    const char *key;
    json_t *cell;
    json_object_foreach (record, key, cell) {
        const char *text = json_string_value(cell);
        const char *first = text[0] == '\'' ? ls_skip_space(text + 1, text + strlen(text)) : "";
        if (*first && strchr("=+-@'", *first))
            json_string_set_nocheck(cell, text + 1);
    }
}

static void read_json(json_t *whole, LsImportRow *row, const LsSource *source)
{
    g_autoptr(json_t) record = take_fields(whole);
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    row->note = ls_record_text(record, "note");
    row->description = ls_record_text(record, "description");
    ls_record_date(record, "date", row);
    ls_record_names(record, "tags", ",|", row->tags);
    ls_record_names(record, "folder", "/", row->folders);
    row->read = ls_record_mark(record, "read", row) ||
                (json_object_get(record, "unread") && !ls_record_mark(record, "unread", row));
    row->archived = ls_record_mark(record, "archived", row);
    row->pinned = ls_record_mark(record, "pinned", row);
    row->visibility = ls_import_visibility(ls_json_text(record, "visibility"));

    size_t i;
    const json_t *highlight;
    json_array_foreach (json_object_get(record, "highlights"), i, highlight) {
        const char *quote = ls_text_or(ls_json_text(highlight, "quote"), ls_json_text(highlight, "text"));
        ls_import_annotate(row, ls_text_or(quote, json_string_value(highlight)),
                           ls_json_text(highlight, "note"), NULL);
    }
}

static void read_csv(json_t *record, LsImportRow *row, const LsSource *source)
{
    remove_guards(record);
    read_json(record, row, source);
}

const LsRecordFormat ls_format_plain_csv = { "csv", .read = read_csv, .fits = has_url };
const LsRecordFormat ls_format_plain_json = { "json", .read = read_json, .fits = has_url_value };
const LsRecordFormat ls_format_goodlinks = { "goodlinks-json", { "url", "addedAt", "starred" }, read_json };
