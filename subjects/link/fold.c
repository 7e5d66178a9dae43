/* Applies a link's events, one after another. */
#include "common/text.h"
#include "common/url.h"
#include "subjects/any/events.h"
#include "subjects/link/findings.h"
#include "subjects/link/internal.h"
#include "subjects/link/ruled.h"
#include "subjects/task/events.h"

#include <string.h>

#define PARAGRAPH_BREAK "\n\n"

static const char *const task_names[LS_LINK_WORKS] = { "fetch", "enrich", "model" };

bool ls_enrichment_is_builtin(const Ls__EnrichmentCompleted *enrichment)
{
    return g_str_has_prefix(enrichment->model_version, "builtin");
}

/* Work */

void ls_link_request(LsLink *link, LsLinkWork task, const LsEvent *cause)
{
    link->work[task] = ls_work_caused_by(cause);
    if (task == LS_WORK_ENRICH)
        link->work[LS_WORK_MODEL] = (LsWork){ 0 };
}

/* NULL if @event is about a task of no concern to this fold, or about an earlier request. */
static LsWork *work_answered_by(LsLink *link, const LsEvent *event)
{
    for (LsLinkWork task = 0; task < LS_LINK_WORKS; task++)
        if (g_str_equal(ls_work_task_of(event), task_names[task]) &&
            ls_work_is_answered(&link->work[task], event))
            return &link->work[task];
    return NULL;
}

static void apply_work_deferred(LsLink *link, const LsEvent *event)
{
    LsWork *work = work_answered_by(link, event);
    if (work)
        ls_work_defer(work, event);
}

static void apply_work_failed(LsLink *link, const LsEvent *event)
{
    LsWork *work = work_answered_by(link, event);
    if (!work)
        return;
    *work = (LsWork){ 0 };
    if (work == &link->work[LS_WORK_FETCH]) {
        link->outcome = LS_OUTCOME_FAILED;
        link->fetch_error = LS_PAYLOAD(WorkFailed, event)->reason;
    } else {
        link->enrich_error = LS_PAYLOAD(WorkFailed, event)->reason;
    }
}

/* The user's events */

/* Call it after @event may have changed the visibility from @before. */
static void follow_visibility(LsLink *link, const char *before, const LsEvent *event)
{
    link->shares_description |= ls_event_metadata(event, LS_SHARES_KEY) != NULL;
    if (g_str_equal(link->visibility, before))
        return;
    link->shared_by = g_str_equal(link->visibility, "private") ? NULL : event;
    ls_link_release_tags(link);
}

static void set_visibility(LsLink *link, const char *visibility, const LsEvent *event)
{
    const char *before = link->visibility;
    link->visibility = visibility;
    follow_visibility(link, before, event);
}

bool ls_note_is_in(const char *text, const char *note)
{
    size_t length = strlen(note);
    for (const char *at = text; length > 0 && (at = strstr(at, note));) {
        bool begins = at == text || (at - text >= 2 && strncmp(at - 2, PARAGRAPH_BREAK, 2) == 0);
        if (begins && (!at[length] || strncmp(at + length, PARAGRAPH_BREAK, 2) == 0))
            return true;
        if (!(at = strstr(at, PARAGRAPH_BREAK)))
            return false;
        at++;
    }
    return length == 0;
}

static void add_note(LsLink *link, const char *note)
{
    if (ls_note_is_in(link->note, note))
        return;
    if (ls_note_is_in(note, link->note)) {
        link->note = note;
        return;
    }
    if (!link->notes)
        link->notes = g_string_new(NULL);
    if (link->note != link->notes->str)
        g_string_assign(link->notes, link->note);
    link->note = g_string_append(g_string_append(link->notes, PARAGRAPH_BREAK), note)->str;
}

/* Saving again adds and never blanks. A live save is the user speaking now; an import only fills gaps. */
static void take_saved_fields(LsLink *link, const LsEvent *event, bool first, bool was_there)
{
    const Ls__LinkAdded save = ls_save_of(event), *added = &save;
    bool live = event->lane == LS_LANE_LIVE;
    link->saved_at = first ? ls_event_time(event) : MIN(link->saved_at, ls_event_time(event));
    link->title = live ? ls_text_or(added->title, link->title) : ls_text_or(link->title, added->title);
    link->description = live ? ls_text_or(added->description, link->description)
                             : ls_text_or(link->description, added->description);
    link->page_title = ls_text_or(added->page_title, link->page_title);
    ls_link_take_saved_flags(link, added, first || live);
    if (live || (first && !was_there))
        set_visibility(link, ls_text_or(added->visibility, link->visibility), event);
}

/* @was_there says that the link stood when this came, by an import that has since been undone. */
static void apply_link_added(LsLink *link, const LsEvent *event, bool was_there)
{
    const Ls__LinkAdded save = ls_save_of(event), *added = &save;
    bool live = event->lane == LS_LANE_LIVE;
    bool first = !link->url;
    if (first) {
        ls_link_begin(link, event);
        link->first_save = event;
    }
    /* Only restoring is meant to bring back the sharing too. */
    if (live && link->trashed) {
        link->trashed = false;
        set_visibility(link, "private", event);
    }
    if (first || !event->save_only)
        take_saved_fields(link, event, first, was_there);
    add_note(link, added->note);
    for (size_t i = 0; i < added->n_tags; i++)
        ls_link_add_tag(link, added->tags[i], event);
    /* The page would give the shared link a title. */
    if (event->save_only && link->shared_by)
        return;

    /* A live save does not wait behind an import or a retry. */
    const LsWork *fetch = &link->work[LS_WORK_FETCH];
    bool hurries = live && (!fetch->cause || fetch->cause->lane == LS_LANE_BULK || fetch->attempts > 0);
    bool untried = !fetch->cause && link->outcome == LS_OUTCOME_NONE;
    if (!added->skip_fetch && !link->content && (hurries || untried))
        ls_link_request(link, LS_WORK_FETCH, event);
}

static void apply_link_edited(LsLink *link, const LsEvent *event)
{
    /* An assistant's, which took the link for private. */
    if (event->save_only && link->shared_by)
        return;
    const Ls__LinkEdited counted =
        ls_is_rule_edit(event) ? ls_link_temper_rule_edit(link, event) : *LS_PAYLOAD(LinkEdited, event);
    const Ls__LinkEdited *edit = &counted;
    const char *visibility = link->visibility;
    ls_link_take_edited_fields(link, edit);
    follow_visibility(link, visibility, event);
    if (edit->set_text_case)
        ls_link_take_text(link, edit->text, event);
    if (edit->approved)
        ls_link_release_tags(link);
    for (size_t i = 0; i < edit->n_remove_tags; i++)
        ls_link_remove_tag(link, edit->remove_tags[i], event);
    for (size_t i = 0; i < edit->n_add_tags; i++)
        ls_link_add_tag(link, edit->add_tags[i], event);
}

/* The agents' events */

static void apply_enrichment_completed(LsLink *link, const LsEvent *event)
{
    const Ls__EnrichmentCompleted *enrichment = LS_PAYLOAD(EnrichmentCompleted, event);
    LsWork *enrich = &link->work[LS_WORK_ENRICH];
    LsWork *model = &link->work[LS_WORK_MODEL];
    if (!enrichment->stand_in && ls_work_is_answered(model, event))
        *model = (LsWork){ 0 };
    if (ls_work_is_answered(enrich, event)) {
        if (enrichment->stand_in)
            ls_link_request(link, LS_WORK_MODEL, enrich->cause);
        *enrich = (LsWork){ 0 };
    }
    if (!enrichment->stand_in || !link->enrichment || ls_enrichment_is_builtin(link->enrichment)) {
        link->enrichment = enrichment;
        link->enriched_at = event->received_at;
        link->approved = false;
    }
    link->enrich_error = NULL;
}

/* False if @event is of no type that counts as modifying the link. */
static bool apply_change(LsLink *link, const LsEvent *event, bool was_there)
{
    const LsEventType *type = event->type;
    if (ls_is_save(event))
        apply_link_added(link, event, was_there);
    else if (type == &ls_link_edited)
        apply_link_edited(link, event);
    else if (type == &ls_link_trashed || type == &ls_link_restored)
        link->trashed = type == &ls_link_trashed;
    else if (type == &ls_link_split)
        link->split = true;
    else if (type == &ls_fetch_requested)
        ls_link_request(link, LS_WORK_FETCH, event);
    else if (type == &ls_content_fetched && link->kind != LS_ENTRY_NOTE)
        ls_link_apply_content_fetched(link, event);
    else if (type == &ls_version_restored)
        ls_link_apply_version_restored(link, event);
    else if (type == &ls_change_undone)
        ls_link_follow_undoing(link, event);
    else if (type == &ls_enrichment_requested)
        ls_link_request(link, LS_WORK_ENRICH, event);
    else if (type == &ls_enrichment_completed)
        apply_enrichment_completed(link, event);
    else if (type == &ls_findings_reported)
        ls_link_apply_findings(link, event);
    else
        return false;
    return true;
}

/* A device that was away may tell of an earlier place later. */
static void apply_link_progressed(LsLink *link, const LsEvent *event)
{
    if (!link->place || ls_event_time(event) >= ls_event_time(link->place))
        link->place = event;
}

static void apply(LsLink *link, const LsEvent *event, bool was_there)
{
    if (apply_change(link, event, was_there))
        link->modified_at = event->received_at;
    else if (event->type == &ls_link_progressed)
        apply_link_progressed(link, event);
    else if (event->type == &ls_link_import_cancelled)
        ls_link_cancel_import(link, event);
    else if (event->type == &ls_link_checked)
        ls_link_apply_checked(link, event);
    else if (event->type == &ls_work_deferred)
        apply_work_deferred(link, event);
    else if (event->type == &ls_work_failed)
        apply_work_failed(link, event);
}

static bool is_blank(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)) ||
           g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_FORMAT)
        text = g_utf8_next_char(text);
    return !*text;
}

static void apply_all(LsLink *link)
{
    g_autoptr(GHashTable) undone = ls_link_find_undone(link->events);
    bool was_there = false;
    for (guint i = 0; i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        const LsEventType *type = event->type;
        if (undone && g_hash_table_contains(undone, event->id))
            was_there |= ls_is_save(event);
        else
            apply(link, event, was_there);
        was_there &= type != &ls_link_import_undone && type != &ls_change_undone;
    }
    if (undone && !link->url)
        ls_link_keep_if_marked(link, undone);
}

LsLink *ls_link_fold(const GPtrArray *events)
{
    return ls_link_fold_renamed(events, NULL);
}

LsLink *ls_link_fold_renamed(const GPtrArray *events, const LsTagRenames *renames)
{
    LsLink *link = g_new(LsLink, 1);
    *link = (LsLink){
        .events = ls_events_new(),
        .texts = g_ptr_array_new_with_free_func(g_free),
        .subject_id = events->len > 0 ? ((const LsEvent *)events->pdata[0])->subject_id : "",
        .page_title = "",
        .title = "",
        .note = "",
        .description = "",
        .visibility = "private",
        .fetches = g_ptr_array_new(),
        .restored_at = LS_TIME_NONE,
        .tags = g_array_new(FALSE, FALSE, sizeof(LsLinkTag)),
        .removed_tags = g_ptr_array_new(),
        .marks = ls_tag_marks_new(renames),
    };
    for (guint i = 0; i < events->len; i++)
        g_ptr_array_add(link->events, ls_event_ref(events->pdata[i]));
    ls_events_sort(link->events);
    ls_link_learn_kind(link);
    apply_all(link);
    if (link->url && link->kind == LS_ENTRY_LINK)
        link->url_norm = ls_url_normalize(link->url, NULL);
    if (is_blank(link->title))
        link->title = "";
    /* Pocket, for one, gives the address where it has no title. */
    if (link->content && *link->content->title && g_strcmp0(link->title, link->url) == 0)
        link->title = "";
    ls_link_finish_own(link);
    if (link->enrichment || link->findings)
        ls_link_add_machine_tags(link);
    if (link->split)
        link->alias_of = NULL;
    if (!link->url || link->trashed)
        memset(link->work, 0, sizeof link->work);
    return link;
}

void ls_link_free(LsLink *link)
{
    if (!link)
        return;
    g_array_unref(link->tags);
    g_ptr_array_unref(link->fetches);
    g_ptr_array_unref(link->removed_tags);
    ls_tag_marks_free(link->marks);
    g_clear_pointer(&link->findings, g_tree_unref);
    g_ptr_array_unref(link->texts);
    if (link->notes)
        g_string_free(link->notes, TRUE);
    g_ptr_array_unref(link->events);
    g_free(link->url_norm);
    g_free(link);
}

const char *ls_link_status(const LsLink *link)
{
    if (link->content)
        return link->enrichment ? "enriched" : "fetched";
    return link->outcome == LS_OUTCOME_NONE ? "new" : "error";
}

const char *ls_link_title(const LsLink *link)
{
    if (link->upload)
        return ls_text_or(link->title, link->upload->name);
    return ls_text_or(link->title, ls_text_or(link->content ? link->content->title : NULL, link->page_title));
}

const char *ls_link_page(const LsLink *link)
{
    return ls_text_or(link->alias_of, link->subject_id);
}

bool ls_links_share_entry(const LsLink *link, const LsLink *other)
{
    return link->trashed == other->trashed && g_str_equal(ls_link_page(link), ls_link_page(other));
}

const char *ls_link_fetch_error(const LsLink *link)
{
    return ls_text_or(link->work[LS_WORK_FETCH].reason, link->fetch_error);
}
