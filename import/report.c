#include "import/report.h"

#include "common/text.h"

#define MAX_LISTED 1000
#define SHOWN_URL_BYTES 200

static const char *const outcome_names[LS_ENTRY_OUTCOMES] = { "new", "merged", "unchanged", "skipped" };

LsImportReport ls_import_report_init(void)
{
    return (LsImportReport){
        .skips = json_array(), .warnings = json_array(), .left_out = json_object(), .searches = json_array()
    };
}

void ls_import_report_clear(LsImportReport *report)
{
    json_decref(report->skips);
    json_decref(report->warnings);
    json_decref(report->left_out);
    json_decref(report->searches);
}

static json_t *describe_problem(const LsImportRow *row)
{
    g_autofree char *url = row->url ? g_utf8_make_valid(row->url, -1) : NULL;
    if (url)
        url[ls_text_fit(url, SHOWN_URL_BYTES)] = '\0';
    g_autofree char *reason = g_utf8_make_valid(ls_text_or(row->refusal, row->warning), -1);
    return json_pack("{s:s*, s:o*, s:s*, s:s}", "file", row->file, "line",
                     row->line ? json_integer(row->line) : NULL, "url", url, "reason", reason);
}

static void add_left_out(LsImportReport *report, json_t *left_out)
{
    const char *kind;
    json_t *names;
    json_object_foreach (left_out, kind, names) {
        if (!json_object_get(report->left_out, kind))
            json_object_set_new(report->left_out, kind, json_array());
        json_array_extend(json_object_get(report->left_out, kind), names);
    }
}

void ls_import_report_leave_out(LsImportReport *report, const char *kind, const char *name)
{
    g_autoptr(json_t) left_out = json_pack("{s:[s]}", kind, name);
    add_left_out(report, left_out);
}

void ls_import_report_add(LsImportReport *report, const LsImportEntry *entry)
{
    const LsImportRow *row = entry->row;
    report->format = ls_text_or(report->format, row->format);
    report->progress = row->progress;
    report->counts[entry->outcome]++;
    add_left_out(report, row->left_out);
    report->articles += entry->article != NULL;
    report->kept_private += entry->stays_private;
    report->shared += entry->shares_now || (entry->outcome == LS_ENTRY_NEW && row->visibility);
    report->warned += row->warning && !row->refusal;
    json_t *list = row->refusal ? report->skips : row->warning ? report->warnings : NULL;
    if (list && json_array_size(list) < MAX_LISTED)
        json_array_append_new(list, describe_problem(row));
}

json_t *ls_import_report_counts(const LsImportReport *report)
{
    json_t *counts = json_object();
    for (LsEntryOutcome outcome = 0; outcome < LS_ENTRY_OUTCOMES; outcome++)
        json_object_set_new(counts, outcome_names[outcome], json_integer(report->counts[outcome]));
    return counts;
}

json_t *ls_import_report_summary(const LsImportReport *report)
{
    json_int_t entries = 0;
    for (LsEntryOutcome outcome = 0; outcome < LS_ENTRY_OUTCOMES; outcome++)
        entries += report->counts[outcome];
    json_t *summary = json_pack("{s:s?, s:I}", "format", report->format, "entries", entries);
    json_object_update_new(summary, ls_import_report_counts(report));
    json_object_set(summary, "left_out", report->left_out);
    return summary;
}

static json_t *describe_link(const LsImportEntry *entry)
{
    const LsImportRow *row = entry->row;
    g_autofree char *url = row->kind == LS_ENTRY_LINK
                               ? g_strdup(row->url)
                               : g_strconcat(LS_READER_PATH, entry->subject_id.text, NULL);
    g_autofree char *heading = row->text ? ls_note_heading(row->text, NULL) : NULL;
    return json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:o, s:o, s:b, s:b, s:b, s:s, s:i, s:s*}", /* clang-format off */
        "subject_id", entry->subject_id.text,
        "kind", ls_entry_kind_name(row->kind),
        "url", url,
        "title", ls_text_or(row->title, ls_text_or(heading, "")),
        "note", ls_text_or(row->note, ""),
        "description", ls_text_or(row->description, ""),
        "tags", ls_json_from_strings((const char *const *)row->tags->pdata, row->tags->len),
        "saved_at", ls_json_from_time(row->saved_at),
        "read", row->read,
        "archived", row->archived,
        "pinned", row->pinned,
        "visibility", ls_text_or(row->visibility, "private"),
        "annotations", (int)json_array_size(row->annotations),
        "warning", row->warning); /* clang-format on */
}

json_t *ls_import_entry_json(const LsImportEntry *entry)
{
    json_t *described = json_pack("{s:s}", "outcome", outcome_names[entry->outcome]);
    json_object_update_new(described,
                           entry->row->refusal ? describe_problem(entry->row) : describe_link(entry));
    return described;
}
