#include "cli/entry.h"

#include "cli/print.h"
#include "cli/short-id.h"
#include "common/text.h"
#include "subjects/link/fields.h"

#include <stdio.h>
#include <unistd.h>

static bool is_kind(const json_t *entry, const char *kind)
{
    return g_strcmp0(ls_json_text(entry, "kind"), kind) == 0;
}

/* A link's address, or else what the entry is. */
static char *describe_source(const json_t *entry)
{
    if (!is_kind(entry, "file"))
        return g_strdup(is_kind(entry, "note") ? "note" : ls_json_text(entry, "url"));
    g_autofree char *size = g_format_size((guint64)ls_json_int(entry, "file_size"));
    return g_strdup_printf("file %s, %s, %s", ls_json_text(entry, "file_name"),
                           ls_json_text(entry, "media_type"), size);
}

static const char *heading(const json_t *entry)
{
    return ls_text_or(ls_json_text(entry, "title"), "(no title)");
}

/* "enriched, pinned, public" */
static char *describe_state(const json_t *entry)
{
    const char *status = ls_json_text(entry, "status");
    const char *outcome = ls_text_or(ls_json_text(entry, "outcome"), "ok");
    GString *state = g_string_new(status);
    if (!g_str_equal(outcome, "ok"))
        g_string_append_printf(state, " (%s)", outcome);
    if (ls_json_text(entry, "dead_since"))
        g_string_append(state, ", dead");
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (field->is_mark && ls_json_flag(entry, field->key))
            g_string_append_printf(state, ", %s", field->key);
    if (g_strcmp0(ls_json_text(entry, "visibility"), "private") != 0)
        g_string_append_printf(state, ", %s", ls_json_text(entry, "visibility"));
    return g_string_free(state, FALSE);
}

/* The matches are bold on a terminal. */
static void print_snippet(const json_t *parts)
{
    bool bold = isatty(STDOUT_FILENO) && ls_is_empty(g_getenv("NO_COLOR"));
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        g_autofree char *text = ls_text_printable(ls_json_text(part, "text"));
        fputs(i == 0 ? "  " : "", stdout);
        printf(bold && ls_json_flag(part, "match") ? "\033[1m%s\033[0m" : "%s", text);
    }
    if (json_array_size(parts) > 0)
        putchar('\n');
}

static const char *nearness(const json_t *result)
{
    return json_is_false(json_object_get(result, "exact")) ? "  (near match)" : "";
}

void ls_print_entry_briefly(const json_t *entry)
{
    g_autofree char *day = ls_format_time(ls_json_text(entry, "saved_at"), "%F");
    g_autofree char *state = describe_state(entry);
    g_autofree char *tags = ls_format_list(json_object_get(entry, "tags"), " #");
    ls_print("%s%s", heading(entry), nearness(entry));
    g_autofree char *source = describe_source(entry);
    ls_print("  %s", source);
    print_snippet(json_object_get(entry, "snippet"));
    ls_print("  %s  %s  %s%s%s", ls_short_id(ls_json_text(entry, "subject_id")).text, day, state,
             *tags ? "  #" : "", tags);
}

static bool repeats_title(const json_t *result)
{
    g_autoptr(GString) snippet = g_string_new(NULL);
    size_t i;
    const json_t *part;
    json_array_foreach (json_object_get(result, "snippet"), i, part)
        g_string_append(snippet, ls_json_text(part, "text"));
    return g_str_equal(snippet->str, heading(result));
}

void ls_print_result(const json_t *result)
{
    const char *kind = ls_json_text(result, "kind");
    if (is_kind(result, "link") || is_kind(result, "note") || is_kind(result, "file")) {
        ls_print_entry_briefly(result);
        return;
    }
    g_autofree char *day = ls_format_time(ls_json_text(result, "occurred_at"), "%F");
    ls_print("[%s] %s%s", ls_text_or(ls_json_text(result, "event_type"), kind), heading(result),
             nearness(result));
    if (ls_json_text(result, "url"))
        ls_print("  in %s  %s", ls_text_or(ls_json_text(result, "link_title"), "(no title)"),
                 ls_json_text(result, "url"));
    if (!repeats_title(result))
        print_snippet(json_object_get(result, "snippet"));
    ls_print(
        "  %s  %s",
        ls_short_id(ls_text_or(ls_json_text(result, "event_id"), ls_json_text(result, "subject_id"))).text,
        day);
}

void ls_print_related(const json_t *entries)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (entries, i, entry) {
        if (i == 0)
            putchar('\n');
        ls_print_field(i == 0 ? "Related" : "", heading(entry));
        ls_print("%-13s   %s", "", ls_json_text(entry, "url"));
    }
}

static void print_paragraph(const char *text)
{
    if (ls_is_empty(text))
        return;
    putchar('\n');
    ls_print_lines("", text);
}

static void print_fate(const json_t *entry)
{
    if (ls_json_text(entry, "dead_since")) {
        g_autofree char *day = ls_format_time(ls_json_text(entry, "dead_since"), "%F");
        g_autofree char *fate = g_strconcat(day, ": ", ls_json_text(entry, "dead_reason"), NULL);
        ls_print_field("Dead since", fate);
    }
    if (ls_json_text(entry, "held_back")) {
        ls_print_field("Held back", ls_json_text(entry, "held_back"));
        ls_print_field("", "so this is the earlier copy; `lifestream versions` has both");
    }
}

static void print_findings(const json_t *findings)
{
    const char *title = ls_json_text(findings, "title");
    g_autofree char *tags = ls_format_list(json_object_get(findings, "tags"), ", ");
    putchar('\n');
    ls_print("From %s%s%s", ls_json_text(findings, "agent"), *title ? ": " : "", title);
    if (*ls_json_text(findings, "text"))
        ls_print_lines("  ", ls_json_text(findings, "text"));
    if (ls_json_text(findings, "url"))
        ls_print("  %s", ls_json_text(findings, "url"));
    if (*tags)
        ls_print("  Suggested tags: %s", tags);
}

void ls_print_entry(const json_t *entry)
{
    g_autofree char *saved = ls_format_time(ls_json_text(entry, "saved_at"), "%F %R");
    g_autofree char *state = describe_state(entry);
    g_autofree char *tags = ls_format_list(json_object_get(entry, "tags"), ", ");
    ls_print("%s", heading(entry));
    putchar('\n');

    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(entry, "members"), i, item) {
        ls_print_field(i == 0 ? "URL" : "Also saved as", ls_json_text(item, "url"));
        ls_print_field("Id", ls_json_text(item, "subject_id"));
    }
    g_autofree char *source = describe_source(entry);
    if (is_kind(entry, "note") || is_kind(entry, "file"))
        ls_print_field("Kind", source);
    ls_print_field("Saved", saved);
    ls_print_field("State", state);
    ls_print_field("Shared at", ls_json_text(entry, "share_url"));
    if (ls_json_flag(entry, "needs_approval") && ls_json_text(entry, "share_url"))
        ls_print_field("", "without its summary and machine tags, until `lifestream edit --approve`");
    ls_print_field("Fetch error", ls_json_text(entry, "fetch_error"));
    print_fate(entry);
    ls_print_field("Enrich error", ls_json_text(entry, "enrich_error"));
    json_array_foreach (json_object_get(entry, "pending"), i, item) {
        g_autofree char *due = ls_format_time(ls_json_text(item, "due_at"), "%F %T");
        g_autofree char *work = g_strdup_printf("%s, due %s", ls_json_text(item, "task"), due);
        ls_print_field("Pending", work);
    }
    ls_print_field("Site", ls_json_text(entry, "site_name"));
    ls_print_field("Author", ls_json_text(entry, "author"));
    ls_print_field("Published", ls_json_text(entry, "published"));
    ls_print_field("Language", ls_json_text(entry, "language"));
    ls_print_field("Tags", tags);
    ls_print_field("Enriched by", ls_json_text(entry, "model_version"));
    ls_print_field("Note", ls_json_text(entry, "note"));
    ls_print_field("Description", ls_json_text(entry, "description"));
    print_paragraph(is_kind(entry, "note") ? ls_json_text(entry, "text_content")
                                           : ls_text_or(ls_json_text(entry, "summary_long"),
                                                        ls_json_text(entry, "summary_short")));
    json_array_foreach (json_object_get(entry, "findings"), i, item)
        print_findings(item);
    json_array_foreach (json_object_get(entry, "annotations"), i, item) {
        putchar('\n');
        if (!ls_is_empty(ls_json_text(item, "quote")))
            ls_print_lines("> ", ls_json_text(item, "quote"));
        if (!ls_is_empty(ls_json_text(item, "note")))
            ls_print_lines("", ls_json_text(item, "note"));
    }
}
