#include "import/sharing.h"

#include "common/ledger.h"
#include "common/text.h"
#include "subjects/import/events.h"
#include "subjects/link/link.h"
#include "subjects/tags/slug.h"

static bool is_owners_word_on_sharing(const LsEvent *event)
{
    if (g_str_equal(event->source, LS_IMPORT_SOURCE))
        return false;
    if (ls_is_save(event))
        return *ls_save_of(event).visibility;
    if (event->type == &ls_link_edited)
        return LS_PAYLOAD(LinkEdited, event)->set_visibility_case ||
               LS_PAYLOAD(LinkEdited, event)->set_approved_case;
    return event->type == &ls_link_trashed;
}

static bool has_only_tags_of(const LsLink *link, const LsImportRow *row)
{
    g_autoptr(GHashTable) slugs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < row->tags->len; i++)
        g_hash_table_add(slugs, ls_tag_slug(row->tags->pdata[i]));
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        g_autofree char *slug = ls_tag_slug(tag->name);
        if (tag->origin == LS_TAG_USER && !g_hash_table_contains(slugs, slug))
            return false;
    }
    return true;
}

static bool adds_nothing(const char *text, const char *of_row)
{
    return !*text || g_strcmp0(text, of_row) == 0;
}

/* Why the file's word is not enough to share the private @link, or NULL. */
static const char *find_objection(const LsLink *link, const LsImportRow *row, const LsKnown *known)
{
    if (!link->first_save || !ls_known_is_of_this_file(known, link->first_save->id))
        return "it was in the library before";
    for (guint i = 0; i < link->events->len; i++)
        if (is_owners_word_on_sharing(link->events->pdata[i]))
            return "you have since set its sharing, or trashed it";
    if (link->kind == LS_ENTRY_NOTE && !adds_nothing(link->content->text_content, row->text))
        return "its text is not the file's";
    if (!adds_nothing(link->url, row->url) || !adds_nothing(link->title, row->title) ||
        !adds_nothing(link->description, row->description) || !has_only_tags_of(link, row))
        return "it has a title, description or tag that the file does not";
    return NULL;
}

static void decide_for_known(LsImportEntry *entry, const GPtrArray *history, const LsKnown *known)
{
    g_autoptr(LsLink) link = ls_link_fold(history);
    if (link->shared_by)
        return;
    const char *objection = find_objection(link, entry->row, known);
    if (!entry->row->visibility)
        entry->stays_private = !objection;
    else if (objection)
        ls_import_warn(entry->row, "it stays private, because %s", objection);
    else
        entry->shares_now = true;
}

/* Of a file's rows for one link, the first says who may see it. */
static bool is_in_question(const LsImportEntry *entry)
{
    return entry->file_shares && entry->is_first && (entry->added || !entry->row->visibility);
}

bool ls_import_decide_sharing(const GPtrArray *batch, const LsKnown *known, LsDb *db, GError **error)
{
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (guint i = 0; i < batch->len; i++) {
        LsImportEntry *entry = batch->pdata[i];
        if (is_in_question(entry) && entry->known)
            g_ptr_array_add(asked, entry->subject_id.text);
        else if (is_in_question(entry))
            entry->stays_private = !entry->row->visibility;
    }
    if (asked->len == 0)
        return true;
    g_autoptr(GHashTable) histories = ls_ledger_histories_of(db, asked, "link", LS_TIME_NONE, error);
    for (guint i = 0; histories && i < batch->len; i++) {
        LsImportEntry *entry = batch->pdata[i];
        const GPtrArray *history = g_hash_table_lookup(histories, entry->subject_id.text);
        if (history && is_in_question(entry))
            decide_for_known(entry, history, known);
    }
    return histories != NULL;
}
