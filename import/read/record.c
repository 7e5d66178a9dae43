#include "import/read/record.h"

#include "common/text.h"

#define MAX_LIST_BYTES ((size_t)LS_IMPORT_MAX_NAMES * LS_IMPORT_NAME_BYTES)

const LsRecordFormat *ls_record_format(const LsRecordFormat *const *formats, json_t *record)
{
    for (; *formats; formats++) {
        const char *const *key = (*formats)->keys;
        while (*key && json_object_get(record, *key))
            key++;
        if (!*key && (!(*formats)->fits || (*formats)->fits(record)))
            break;
    }
    return *formats;
}

bool ls_record_holds_data(const json_t *value)
{
    const char *text = json_string_value(value);
    if (text)
        return !ls_is_blank(text);
    return json_is_true(value) || json_is_number(value) || json_array_size(value) > 0 ||
           json_object_size(value) > 0;
}

void ls_record_leave_out(LsSource *source, json_t *record, const char *const *used)
{
    const char *key;
    const json_t *value;
    json_object_foreach (record, key, value)
        if (ls_record_holds_data(value) && !(used && g_strv_contains(used, key)))
            ls_source_leave_out(source, "keys", key);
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

/* Spreadsheets write TRUE and FALSE in their own language. */
static const char *const yes[] = {
    "1",    "1.0",  "true",     "t",      "yes",       "y",          "x",    "*",  "on", "checked",
    "done", "read", "archived", "✓",      "✔",         "✔\uFE0F",    "✅",    "☑",  "★",  "⭐",
    "wahr", "ja",   "vrai",     "oui",    "verdadero", "verdadeiro", "vero", "sí", "sì", "si",
    "sim",  "waar", "sant",     "prawda", "истина",    "да",         "是",   NULL
};
static const char *const no[] = { "0",      "0.0",       "false",  "f",     "no",   "n",      "-",
                                  "off",    "unchecked", "unread", "null",  "none", "☐",      "falsch",
                                  "nein",   "faux",      "non",    "falso", "não",  "onwaar", "nee",
                                  "falskt", "fałsz",     "ложь",   "нет",   "否",   NULL };

static bool is_among(const char *const *words, const char *text)
{
    g_autofree char *word = text && g_utf8_validate(text, -1, NULL) ? g_utf8_strdown(text, -1) : NULL;
    return word && g_strv_contains(words, word);
}

bool ls_record_flag(const json_t *record, const char *key)
{
    g_autofree char *text = ls_record_name(record, key);
    return ls_json_flag(record, key) || is_among(yes, text);
}

bool ls_record_mark(const json_t *record, const char *key, LsImportRow *row)
{
    if (ls_record_flag(record, key))
        return true;
    g_autofree char *text = ls_record_name(record, key);
    if (!text || is_among(no, text))
        return false;
    LsDateOutcome outcome = ls_date_read(text, LS_DAY_FIRST).outcome;
    if (outcome != LS_DATE_READ && outcome != LS_DATE_UNSET)
        ls_import_warn_of(row, key, text, "write yes or no");
    return outcome == LS_DATE_READ;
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
