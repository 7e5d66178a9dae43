#include "services/ingest/import/restore.h"

#include "common/text.h"
#include "common/url.h"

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
    { "tags", "machine_tags" }, { "summary_short" },
    { "summary_long" },         { "language" },
    { "model_version" },        { 0 },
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
    if (g_str_equal(status, "fetched") || g_str_equal(status, "enriched")) {
        json_t *payload = pick(line, page_fields);
        json_object_set_new(payload, "outcome", json_string(failed ? "ok" : outcome));
        if (entry->article)
            json_object_set_new(payload, "reading_html",
                                ls_json_from_text(entry->article->content_fetched->reading_html));
        page = ls_import_entry_add(entry, outbox, entry->added, LS_CONTENT_FETCHED, "page", payload);
    }
    if (failed && !entry->known)
        failure = ls_import_entry_add(
            entry, outbox, entry->added, LS_CONTENT_FETCHED, "failed fetch",
            json_pack("{s:s, s:s*}", "outcome", outcome, "fetch_error", ls_json_text(line, "fetch_error")));
    return page ? page : failure;
}

void ls_import_restore(LsImportEntry *entry, LsOutbox *outbox)
{
    const json_t *line = entry->row->findings;
    const LsEvent *fetched = ls_import_restores_page(entry) ? add_fetches(entry, outbox) : NULL;
    json_t *removed = entry->outcome == LS_ENTRY_NEW ? json_object_get(line, "removed_tags") : NULL;
    json_t *machine_tags = json_object_get(line, "machine_tags");
    json_array_extend(machine_tags, removed);
    if (fetched && json_is_array(machine_tags))
        ls_import_entry_add(entry, outbox, fetched, LS_ENRICHMENT_COMPLETED, "enrichment",
                            pick(line, enrichment_fields));
    if (json_array_size(removed) > 0)
        ls_import_entry_add(entry, outbox, entry->added, LS_LINK_EDITED, "list of removed tags",
                            json_pack("{s:O}", "remove_tags", removed));
    if (entry->row->trashed && entry->outcome == LS_ENTRY_NEW)
        ls_import_entry_add(entry, outbox, entry->added, LS_LINK_TRASHED, "place in the trash", NULL);
}
