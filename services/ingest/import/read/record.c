#include "services/ingest/import/read/record.h"

#define MAX_LIST_BYTES ((size_t)LS_IMPORT_MAX_NAMES * LS_IMPORT_NAME_BYTES)

const LsRecordFormat *ls_record_format(const LsRecordFormat *const *formats, const json_t *record)
{
    for (; *formats; formats++) {
        const char *const *key = (*formats)->keys;
        while (*key && json_object_get(record, *key))
            key++;
        if (!*key)
            break;
    }
    return *formats;
}

static char *text_of(const json_t *value)
{
    return json_is_number(value) ? ls_json_dump(value) : ls_import_text(json_string_value(value));
}

char *ls_record_text(const json_t *record, const char *key)
{
    return text_of(json_object_get(record, key));
}

char *ls_record_name(const json_t *record, const char *key)
{
    g_autofree char *text = ls_record_text(record, key);
    return ls_import_name(text);
}

bool ls_record_is(const json_t *record, const char *key, const char *word)
{
    g_autofree char *text = ls_record_text(record, key);
    return text && g_ascii_strcasecmp(text, word) == 0;
}

bool ls_record_flag(const json_t *record, const char *key)
{
    return ls_json_flag(record, key) || ls_record_is(record, key, "1") || ls_record_is(record, key, "true") ||
           ls_record_is(record, key, "yes");
}

void ls_record_date(const json_t *record, const char *key, LsImportRow *row)
{
    g_autofree char *text = ls_record_text(record, key);
    ls_import_set_date(row, text);
}

static void add_array(const json_t *array, GPtrArray *names)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        g_autofree char *name = text_of(json_is_object(item) ? json_object_get(item, "name") : item);
        ls_import_add_name(names, name);
    }
}

static void add_python_list(const char *at, GPtrArray *names)
{
    while ((at = strpbrk(at, "'\""))) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (char quote = *at++; *at && *at != quote; at++) {
            bool escapes = *at == '\\' && at[1];
            at += escapes;
            g_string_append_c(name, escapes && strchr("nrt", *at) ? ' ' : *at);
        }
        ls_import_add_name(names, name->str);
        at += *at != '\0';
    }
}

void ls_record_names(const json_t *record, const char *key, const char *separators, GPtrArray *names)
{
    add_array(json_object_get(record, key), names);
    g_autofree char *text = ls_record_text(record, key);
    bool is_list = text && text[0] == '[' && strchr("'\"] ", text[1]) && g_str_has_suffix(text, "]");
    g_autoptr(json_t) array = is_list && strlen(text) <= MAX_LIST_BYTES ? json_loads(text, 0, NULL) : NULL;
    if (array)
        add_array(array, names);
    else if (is_list)
        add_python_list(text, names);
    else
        ls_import_add_names(names, text, separators);
}

const char *ls_import_visibility(const char *name)
{
    return g_strcmp0(name, "public") == 0 ? "public" : g_strcmp0(name, "unlisted") == 0 ? "unlisted" : NULL;
}
