#include "import/entry.h"

#include "common/event-json.h"
#include "common/text.h"
#include "common/url.h"
#include "import/own.h"
#include "import/restore.h"
#include "subjects/annotation/events.h"
#include "subjects/import/events.h"
#include "subjects/link/events.h"
#include "subjects/link/fields.h"
#include "subjects/link/id.h"
#include "subjects/tags/slug.h"

#include <string.h>

static void gather_tags(LsImportRow *row, const LsImportOptions *options)
{
    for (guint i = 0; options->folders && i < row->folders->len; i++)
        ls_import_add_name(row->tags, row->folders->pdata[i]);
    g_ptr_array_set_size(row->folders, 0);
    ls_import_add_name(row->tags, options->tag);
    if (row->tags->len > LS_MAX_TAGS) {
        ls_import_warn(row, "only the first %d tags were kept", LS_MAX_TAGS);
        g_ptr_array_set_size(row->tags, LS_MAX_TAGS);
    }
    for (guint i = 0; i < row->tags->len; i++) {
        char *tag = row->tags->pdata[i];
        if (strlen(tag) > LS_TAG_MAX_BYTES) {
            ls_import_warn(row, "a tag was cut to %d bytes", LS_TAG_MAX_BYTES);
            tag[ls_text_fit(tag, LS_TAG_MAX_BYTES)] = '\0';
        }
    }
}

/* No UTF-8 text holds the separator. */
static void add_part(GString *content, const char *text)
{
    g_string_append_c(g_string_append(content, text ? text : ""), '\xFF');
}

/* The ids of imported saves derive from this, so it must never change for a file that a release could read.
 * A flag that only our own export has needs no place here: it is among the findings. */
static char *content_of(const LsImportRow *row)
{
    GString *content = g_string_sized_new(512);
    const char *texts[] = { row->url, row->title, row->note, row->description, row->visibility, row->html };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        add_part(content, texts[i]);
    const bool flags[] = { row->read, row->archived, row->pinned, row->trashed, row->skip_fetch };
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        g_string_append_c(content, flags[i] ? '1' : '0');
    add_part(content, ls_db_number(row->saved_at).text);
    for (guint i = 0; i < row->tags->len; i++)
        add_part(content, row->tags->pdata[i]);
    if (row->findings || row->annotations)
        ls_json_append(content, row->findings ? row->findings : row->annotations);
    if (row->text)
        add_part(content, row->text);
    return g_string_free(content, FALSE);
}

static void identify_link(LsImportEntry *entry)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *url_norm = entry->row->refusal ? NULL : ls_url_normalize(entry->row->url, &error);
    if (error)
        ls_import_refuse(entry->row, error->message);
    if (url_norm)
        entry->subject_id = ls_link_id(url_norm);
}

/* Paths become the tags, but the content has each folder apart, as the ids of earlier imports do. */
static char *settle_tags(LsImportRow *row, const LsImportOptions *options)
{
    LsImportRow flat = *row;
    g_autoptr(GPtrArray) flat_tags = NULL;
    if (row->paths) {
        flat.tags = flat_tags = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < row->tags->len; i++)
            g_ptr_array_add(flat_tags, g_strdup(row->tags->pdata[i]));
        flat.warning = NULL;
        gather_tags(&flat, options);
        g_free(flat.warning);
        g_ptr_array_extend_and_steal(row->folders, g_steal_pointer(&row->paths));
    }
    gather_tags(row, options);
    return content_of(&flat);
}

LsImportEntry *ls_import_entry_new(LsImportRow *row, const LsImportOptions *options)
{
    LsImportEntry *entry = g_new0(LsImportEntry, 1);
    entry->row = row;
    entry->outcome = LS_ENTRY_SKIPPED;
    if (row->kind == LS_ENTRY_LINK)
        identify_link(entry);
    else
        ls_import_identify_own(entry);
    entry->file_shares = row->visibility != NULL;
    row->visibility = options->keep_visibility ? row->visibility : NULL;
    row->skip_fetch |= !options->fetch;
    entry->content = settle_tags(row, options);
    return entry;
}

void ls_import_entry_free(LsImportEntry *entry)
{
    ls_import_row_free(entry->row);
    g_clear_pointer(&entry->added, ls_event_unref);
    g_clear_pointer(&entry->article, ls_event_unref);
    g_free(entry->content);
    g_free(entry);
}

/* Most formats drop the fraction of a second, which is no reason to move a link. */
static gint64 date_of(const LsImportEntry *entry)
{
    gint64 date = entry->row->saved_at;
    return entry->known && entry->known->saved_at / G_USEC_PER_SEC == date / G_USEC_PER_SEC
               ? entry->known->saved_at
               : date;
}

bool ls_import_entry_make_save(LsImportEntry *entry, const LsOutbox *outbox, const char *id)
{
    LsImportRow *row = entry->row;
    Ls__LinkAdded added = LS__LINK_ADDED__INIT;
    added.url = row->url;
    added.source_context = (char *)row->format;
    added.n_tags = row->tags->len;
    added.tags = (char **)row->tags->pdata;
    added.title = row->title;
    added.note = row->note;
    added.description = row->description;
    added.skip_fetch = row->skip_fetch;
    added.read = row->read;
    added.archived = row->archived;
    added.pinned = row->pinned;
    ls_link_restore_flags(&added, row->findings);
    added.visibility = (char *)row->visibility;

    gint64 date = date_of(entry);
    LsDraft draft = ls_outbox_draft(outbox, &ls_link_added, NULL);
    draft.id = id;
    draft.source = LS_IMPORT_SOURCE;
    draft.occurred_at = date != LS_TIME_NONE ? &date : NULL;
    g_autoptr(GError) error = NULL;
    entry->added = row->kind == LS_ENTRY_LINK ? ls_event_new(&draft, &added.base, &error)
                                              : ls_import_save_own(entry, draft, &added, &error);
    if (error)
        ls_import_refuse(row, error->message);
    return !error;
}

const LsEvent *ls_import_entry_add_draft(LsImportEntry *entry, LsOutbox *outbox, LsDraft draft,
                                         const char *role, json_t *payload)
{
    g_autoptr(json_t) owned = payload;
    LsUuid id = ls_uuid_derive(entry->added->id, role, NULL);
    draft.id = id.text;
    draft.source = LS_IMPORT_SOURCE;
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_from_payload(&draft, owned, &error);
    if (!ls_outbox_add(outbox, event))
        ls_import_warn(entry->row, "its %s was left out: %s", role, error->message);
    return event;
}

const LsEvent *ls_import_entry_add(LsImportEntry *entry, LsOutbox *outbox, const LsEvent *cause,
                                   const LsEventType *type, const char *role, json_t *payload)
{
    LsDraft draft = ls_outbox_draft(outbox, type, cause->subject_id);
    draft.causation_id = cause->id;
    draft.occurred_at = &cause->occurred_at;
    return ls_import_entry_add_draft(entry, outbox, draft, role, payload);
}

static void add_match(LsOutbox *outbox, const char *subject, const char *subject_id, const char *import_id)
{
    Ls__ImportMatched matched = LS__IMPORT_MATCHED__INIT;
    matched.import_id = (char *)import_id;
    LsDraft draft = ls_outbox_draft(outbox, &ls_import_matched, subject_id);
    draft.subject = subject;
    draft.source = LS_IMPORT_SOURCE;
    ls_outbox_add(outbox, ls_event_new(&draft, &matched.base, NULL));
}

static void add_annotations(LsImportEntry *entry, LsOutbox *outbox)
{
    const json_t *annotations = entry->row->annotations;
    if (json_array_size(annotations) > LS_IMPORT_MAX_ANNOTATIONS)
        ls_import_warn(entry->row, "only the first %d annotations were kept", LS_IMPORT_MAX_ANNOTATIONS);
    for (size_t i = 0; i < MIN(json_array_size(annotations), LS_IMPORT_MAX_ANNOTATIONS); i++) {
        const json_t *annotation = json_array_get(annotations, i);
        const char *quote = ls_text_or(ls_json_text(annotation, "quote"), "");
        const char *note = ls_text_or(ls_json_text(annotation, "note"), "");
        const char *known = ls_known_annotation(entry->known, quote, note);
        if (known)
            add_match(outbox, "annotation", known, entry->matches);
        if (known || !entry->added)
            continue;
        gint64 time = ls_json_time(annotation, "created_at");
        LsDraft draft = ls_outbox_draft(outbox, &ls_annotation_added, NULL);
        draft.causation_id = entry->added->id;
        draft.occurred_at = time != LS_TIME_NONE ? &time : &entry->added->occurred_at;
        g_autofree char *role = g_strdup_printf("annotation %zu", i + 1);
        ls_import_entry_add_draft(
            entry, outbox, draft, role,
            json_pack("{s:s*, s:s*, s:s, s:s, s:s, s:O*}", "prefix", ls_json_text(annotation, "prefix"),
                      "suffix", ls_json_text(annotation, "suffix"), "link_subject_id", entry->subject_id.text,
                      "quote", quote, "note", note, "occurrence", json_object_get(annotation, "occurrence")));
    }
}

/* The save travels last, though it folds first. So no agent sees the link without what came with it, and if
 * the ledger has the save, the entry is whole. */
void ls_import_entry_write(LsImportEntry *entry, LsOutbox *outbox)
{
    if (!entry->added) {
        add_annotations(entry, outbox);
        add_match(outbox, "link", entry->subject_id.text, entry->matches);
        return;
    }
    if (entry->row->findings)
        ls_import_restore(entry, outbox);
    else
        ls_outbox_add(outbox, entry->article ? ls_event_ref(entry->article) : NULL);
    if (entry->shares_now)
        ls_import_entry_add(entry, outbox, entry->added, &ls_link_edited, "sharing",
                            json_pack("{s:s}", "visibility", entry->row->visibility));
    add_annotations(entry, outbox);
    ls_outbox_add(outbox, ls_event_ref(entry->added));
}
