#include "import/restore.h"

#include "common/text.h"
#include "common/url.h"
#include "subjects/link/findings.h"
#include "subjects/tags/events.h"
#include "subjects/tags/slug.h"

/* Folding them takes time that grows with the square of their number. */
#define MAX_RENAMES 2000

typedef struct {
    const char *field; /* of the event */
    const char *key;   /* in the export, if it differs */
    bool is_url;
} Field;

static const Field page_fields[] = {
    { "title", "page_title" },
    { "description", "page_description" },
    { "final_url", .is_url = true },
    { "canonical_url", .is_url = true },
    { "image_url", .is_url = true },
    { "text_content" },
    { "author" },
    { "published" },
    { "site_name" },
    { "language" },
    { "media_type" },
    { "word_count" },
    { "truncated" },
    { "supplied" },
    { "alias_of" },
    { 0 },
};

static const Field enrichment_fields[] = {
    { "tags", "machine_tags" },
    { "personal_tags" },
    { "summary_short" },
    { "summary_long" },
    { "language" },
    { "model_version" },
    { 0 },
};

/* Pages show these as links and images, and anyone can write an export. */
static bool is_web_address(const json_t *value)
{
    g_autofree char *url_norm =
        json_is_string(value) ? ls_url_normalize(json_string_value(value), NULL) : NULL;
    return url_norm != NULL;
}

static json_t *pick(const json_t *line, const Field *fields)
{
    json_t *payload = json_object();
    for (const Field *each = fields; each->field; each++) {
        json_t *value = json_object_get(line, ls_text_or(each->key, each->field));
        if (value && (!each->is_url || is_web_address(value)))
            json_object_set(payload, each->field, value);
    }
    return payload;
}

bool ls_import_restores_page(const LsImportEntry *entry)
{
    return !entry->known || !entry->known->has_text;
}

/* A link may have text from one fetch and an error from a later one. Returns the event that an enrichment
 * answers. */
static const LsEvent *add_fetches(LsImportEntry *entry, LsOutbox *outbox)
{
    const json_t *line = entry->row->findings;
    const char *status = ls_text_or(ls_json_text(line, "status"), "new");
    const char *outcome = ls_text_or(ls_json_text(line, "outcome"), "ok");
    bool failed = !g_str_equal(outcome, "ok") && !g_str_equal(outcome, "partial");
    const LsEvent *page = NULL;
    const LsEvent *failure = NULL;
    if (entry->row->kind == LS_ENTRY_NOTE)
        return entry->added;
    if (g_str_equal(status, "fetched") || g_str_equal(status, "enriched")) {
        json_t *payload = pick(line, page_fields);
        json_object_set_new(payload, "outcome", json_string(failed ? "ok" : outcome));
        if (entry->article)
            json_object_set_new(payload, "reading_html",
                                ls_json_from_text(LS_PAYLOAD(ContentFetched, entry->article)->reading_html));
        page = ls_import_entry_add(entry, outbox, entry->added, &ls_content_fetched, "page", payload);
    }
    if (failed && !entry->known)
        failure = ls_import_entry_add(
            entry, outbox, entry->added, &ls_content_fetched, "failed fetch",
            json_pack("{s:s, s:s*}", "outcome", outcome, "fetch_error", ls_json_text(line, "fetch_error")));
    return page ? page : failure;
}

static void add_mark(LsImportEntry *entry, LsOutbox *outbox, const LsEventType *type, const char *role,
                     json_t *payload)
{
    ls_import_entry_add(entry, outbox, entry->added, type, role, payload);
}

/* What the user did to the link after saving it. */
static void add_marks(LsImportEntry *entry, LsOutbox *outbox)
{
    const json_t *line = entry->row->findings;
    json_t *removed = json_object_get(line, "removed_tags");
    if (json_array_size(removed) > 0)
        add_mark(entry, outbox, &ls_link_edited, "list of removed tags",
                 json_pack("{s:O}", "remove_tags", removed));
    if (ls_json_flag(line, "approved"))
        add_mark(entry, outbox, &ls_link_edited, "approval", json_pack("{s:b}", "approved", true));
    if (json_is_number(json_object_get(line, "progress")))
        add_mark(entry, outbox, &ls_link_progressed, "place in the text",
                 json_pack("{s:O, s:s*}", "progress", json_object_get(line, "progress"), "text",
                           ls_json_text(line, "place")));
    if (ls_json_flag(line, "split"))
        add_mark(entry, outbox, &ls_link_split, "split", NULL);
    if (entry->row->trashed)
        add_mark(entry, outbox, &ls_link_trashed, "place in the trash", NULL);
}

static void add_findings(LsImportEntry *entry, LsOutbox *outbox)
{
    const json_t *findings = json_object_get(entry->row->findings, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        g_autofree char *role = g_strdup_printf("agent's report %zu", i + 1);
        add_mark(entry, outbox, &ls_findings_reported, role, json_incref(json_array_get(findings, i)));
    }
}

void ls_import_restore(LsImportEntry *entry, LsOutbox *outbox)
{
    const json_t *line = entry->row->findings;
    const LsEvent *fetched = ls_import_restores_page(entry) ? add_fetches(entry, outbox) : NULL;
    json_t *machine_tags = json_object_get(line, "machine_tags");
    if (entry->outcome == LS_ENTRY_NEW)
        json_array_extend(machine_tags, json_object_get(line, "removed_tags"));
    if (fetched && json_is_array(machine_tags))
        ls_import_entry_add(entry, outbox, fetched, &ls_enrichment_completed, "enrichment",
                            pick(line, enrichment_fields));
    if (entry->outcome == LS_ENTRY_NEW) {
        add_findings(entry, outbox);
        add_marks(entry, outbox);
    }
}

static bool restore_rename(LsImportEntry *entry, const char *from, const char *to, LsDb *db, LsOutbox *outbox,
                           GError **error)
{
    g_autofree char *from_slug = ls_tag_slug(from);
    g_autofree char *to_slug = ls_tag_slug(to);
    g_autoptr(PGresult) used = ls_db_run(db, "import/sql/uses-tags", LS_PARAMS(from_slug, to_slug), error);
    if (!used)
        return false;
    /* It names no cause, since forgetting a link erases its effects. */
    g_autofree char *role = g_strconcat("rename of the tag ", from_slug, NULL);
    if (!ls_db_bool(used, 0, 0))
        ls_import_entry_add_draft(entry, outbox, ls_outbox_draft(outbox, &ls_tag_renamed, NULL), role,
                                  json_pack("{s:s, s:s}", "from", from, "to", to));
    return true;
}

bool ls_import_restore_renames(LsImportEntry *entry, guint *count, LsDb *db, LsOutbox *outbox, GError **error)
{
    const char *from;
    const json_t *to;
    json_object_foreach (json_object_get(entry->row->findings, "renamed_tags"), from, to) {
        if (++*count > MAX_RENAMES)
            ls_import_warn(entry->row, "only the file's first %d renames of tags were kept", MAX_RENAMES);
        else if (json_is_string(to) && !restore_rename(entry, from, json_string_value(to), db, outbox, error))
            return false;
    }
    return true;
}
