#include "common/id.h"
#include "common/link/internal.h"
#include "common/text.h"
#include "common/url.h"

#include <string.h>

#define SHARE_KEY_DIGITS 32

static const char *const task_names[LS_TASKS] = { "fetch", "enrich", "model" };
static const char *const outcome_names[] = { NULL, "ok", "partial", "blocked", "gone", "failed" };

const char *ls_task_name(LsTask task)
{
    return task_names[task];
}

const char *ls_outcome_name(LsOutcome outcome)
{
    return outcome_names[outcome];
}

static LsOutcome outcome_of(const Ls__ContentFetched *fetched)
{
    for (LsOutcome outcome = LS_OUTCOME_OK; outcome <= LS_OUTCOME_FAILED; outcome++)
        if (g_str_equal(fetched->outcome, outcome_names[outcome]))
            return outcome;
    return *fetched->fetch_error ? LS_OUTCOME_FAILED : LS_OUTCOME_OK;
}

bool ls_enrichment_is_builtin(const Ls__EnrichmentCompleted *enrichment)
{
    return g_str_has_prefix(enrichment->model_version, "builtin");
}

/* Work */

static void request(LsLink *link, LsTask task, const LsEvent *cause)
{
    link->work[task] = (LsWork){ .cause = cause, .due_at = cause->received_at };
    if (task == LS_TASK_ENRICH)
        link->work[LS_TASK_MODEL] = (LsWork){ 0 };
}

/* An event that names no cause comes from outside our agents, and answers whatever is pending. */
static bool answers(const LsEvent *event, const LsWork *work)
{
    return work->cause && (!*event->causation_id || g_str_equal(event->causation_id, work->cause->id));
}

static LsWork *work_answered_by(LsLink *link, const LsEvent *event, const char *task_name)
{
    for (LsTask task = 0; task < LS_TASKS; task++)
        if (g_str_equal(task_name, task_names[task]) && answers(event, &link->work[task]))
            return &link->work[task];
    return NULL;
}

static void apply_work_deferred(LsLink *link, const LsEvent *event)
{
    LsWork *work = work_answered_by(link, event, event->work_deferred->task);
    if (!work || event->work_deferred->attempts <= work->attempts)
        return;
    work->attempts = event->work_deferred->attempts;
    work->due_at = ls_timestamp_to_time(event->work_deferred->retry_at);
    work->reason = event->work_deferred->reason;
    if (work->failing_since == 0)
        work->failing_since = event->received_at;
}

static void apply_work_failed(LsLink *link, const LsEvent *event)
{
    LsWork *work = work_answered_by(link, event, event->work_failed->task);
    if (!work)
        return;
    *work = (LsWork){ 0 };
    if (work == &link->work[LS_TASK_FETCH]) {
        link->outcome = LS_OUTCOME_FAILED;
        link->fetch_error = event->work_failed->reason;
    } else {
        link->enrich_error = event->work_failed->reason;
    }
}

/* The user's events */

static void set_visibility(LsLink *link, const char *visibility, const LsEvent *event)
{
    if (g_str_equal(link->visibility, visibility))
        return;
    link->visibility = visibility;
    link->shared_by = g_str_equal(visibility, "private") ? NULL : event;
}

static void add_note(LsLink *link, const char *note)
{
    if (strstr(link->note, note))
        return;
    if (strstr(note, link->note)) {
        link->note = note;
        return;
    }
    if (!link->notes)
        link->notes = g_string_new(NULL);
    if (link->note != link->notes->str)
        g_string_assign(link->notes, link->note);
    link->note = g_string_append(g_string_append(link->notes, "\n\n"), note)->str;
}

/* Saving again adds and never blanks. A live save is the user speaking now; an import only fills gaps. */
static void apply_link_added(LsLink *link, const LsEvent *event)
{
    const Ls__LinkAdded *added = event->link_added;
    bool live = event->lane == LS_LANE_LIVE;
    bool first = !link->url;

    link->url = first ? added->url : link->url;
    link->saved_at = first ? event->occurred_at : MIN(link->saved_at, event->occurred_at);
    link->title = live ? ls_text_or(added->title, link->title) : ls_text_or(link->title, added->title);
    link->description = live ? ls_text_or(added->description, link->description)
                             : ls_text_or(link->description, added->description);
    add_note(link, added->note);
    for (size_t i = 0; i < added->n_tags; i++)
        ls_link_add_tag(link, added->tags[i], LS_TAG_USER, live);
    link->pinned |= added->pinned != 0;
    if (live || first) {
        link->read |= added->read != 0;
        link->archived |= added->archived != 0;
        set_visibility(link, ls_text_or(added->visibility, link->visibility), event);
    }
    link->trashed &= !live;

    /* A live save does not wait behind an import or a retry. */
    const LsWork *fetch = &link->work[LS_TASK_FETCH];
    bool hurries = live && (!fetch->cause || fetch->cause->lane == LS_LANE_BULK || fetch->attempts > 0);
    bool untried = !fetch->cause && link->outcome == LS_OUTCOME_NONE;
    if (!added->skip_fetch && !link->content && (hurries || untried))
        request(link, LS_TASK_FETCH, event);
}

static void apply_link_edited(LsLink *link, const LsEvent *event)
{
    const Ls__LinkEdited *edit = event->link_edited;
    link->title = edit->set_title_case ? edit->title : link->title;
    link->note = edit->set_note_case ? edit->note : link->note;
    link->description = edit->set_description_case ? edit->description : link->description;
    set_visibility(link, edit->set_visibility_case ? edit->visibility : link->visibility, event);
    link->approved = edit->set_approved_case ? edit->approved : link->approved;
    link->read = edit->set_read_case ? edit->read : link->read;
    link->archived = edit->set_archived_case ? edit->archived : link->archived;
    link->pinned = edit->set_pinned_case ? edit->pinned : link->pinned;
    for (size_t i = 0; i < edit->n_remove_tags; i++)
        ls_link_remove_tag(link, edit->remove_tags[i]);
    for (size_t i = 0; i < edit->n_add_tags; i++)
        ls_link_add_tag(link, edit->add_tags[i], LS_TAG_USER, true);
}

/* The agents' events */

/* What the user supplied outranks what was fetched, and a whole page outranks a teaser. */
static int rank(const Ls__ContentFetched *content)
{
    LsOutcome outcome = content ? outcome_of(content) : LS_OUTCOME_NONE;
    if (outcome != LS_OUTCOME_OK && outcome != LS_OUTCOME_PARTIAL)
        return 0;
    return (content->supplied ? 3 : 1) + (outcome == LS_OUTCOME_OK);
}

/* A failed fetch is news about the link, never a reason to lose what an earlier one found. */
static void apply_content_fetched(LsLink *link, const LsEvent *event)
{
    const Ls__ContentFetched *fetched = event->content_fetched;
    bool improves = rank(fetched) > 0 && rank(fetched) >= rank(link->content);
    LsWork *fetch = &link->work[LS_TASK_FETCH];
    if (answers(event, fetch) || (improves && fetch->cause && fetch->cause->type->kind == LS_LINK_ADDED))
        *fetch = (LsWork){ 0 };

    if (improves || rank(fetched) == 0) {
        link->outcome = outcome_of(fetched);
        link->fetch_error = ls_text_or(fetched->fetch_error, NULL);
    }
    if (improves)
        link->content = fetched;
    if (outcome_of(fetched) == LS_OUTCOME_OK && !fetched->supplied)
        link->alias_of =
            g_str_equal(fetched->alias_of, link->subject_id) ? NULL : ls_text_or(fetched->alias_of, NULL);

    /* A blocked link is still tagged, from its title and address. */
    if (improves || (link->outcome == LS_OUTCOME_BLOCKED && !link->content && !link->enrichment))
        request(link, LS_TASK_ENRICH, event);
}

static void apply_enrichment_completed(LsLink *link, const LsEvent *event)
{
    const Ls__EnrichmentCompleted *enrichment = event->enrichment_completed;
    LsWork *enrich = &link->work[LS_TASK_ENRICH];
    LsWork *model = &link->work[LS_TASK_MODEL];
    if (!enrichment->stand_in && answers(event, model))
        *model = (LsWork){ 0 };
    if (answers(event, enrich)) {
        if (enrichment->stand_in)
            request(link, LS_TASK_MODEL, enrich->cause);
        *enrich = (LsWork){ 0 };
    }
    if (!enrichment->stand_in || !link->enrichment || ls_enrichment_is_builtin(link->enrichment)) {
        link->enrichment = enrichment;
        link->approved = false;
    }
    link->enrich_error = NULL;
}

static void apply(LsLink *link, const LsEvent *event)
{
    switch (event->type->kind) {
    case LS_LINK_ADDED:
        apply_link_added(link, event);
        break;
    case LS_LINK_EDITED:
        apply_link_edited(link, event);
        break;
    case LS_LINK_TRASHED:
    case LS_LINK_RESTORED:
        link->trashed = event->type->kind == LS_LINK_TRASHED;
        break;
    case LS_LINK_SPLIT:
        link->split = true;
        break;
    case LS_FETCH_REQUESTED:
        request(link, LS_TASK_FETCH, event);
        break;
    case LS_CONTENT_FETCHED:
        apply_content_fetched(link, event);
        break;
    case LS_ENRICHMENT_REQUESTED:
        request(link, LS_TASK_ENRICH, event);
        break;
    case LS_ENRICHMENT_COMPLETED:
        apply_enrichment_completed(link, event);
        break;
    case LS_LINK_IMPORT_CANCELLED:
        ls_link_cancel_import(link, event);
        return;
    case LS_WORK_DEFERRED:
        apply_work_deferred(link, event);
        return;
    case LS_WORK_FAILED:
        apply_work_failed(link, event);
        return;
    default:
        return;
    }
    link->modified_at = event->received_at;
}

LsLink *ls_link_fold(const GPtrArray *events)
{
    LsLink *link = g_new(LsLink, 1);
    *link = (LsLink){
        .events = ls_events_new(),
        .texts = g_ptr_array_new_with_free_func(g_free),
        .subject_id = events->len > 0 ? ((const LsEvent *)events->pdata[0])->subject_id : "",
        .title = "",
        .note = "",
        .description = "",
        .visibility = "private",
        .tags = g_array_new(FALSE, FALSE, sizeof(LsLinkTag)),
        .removed_tags = g_ptr_array_new(),
        .mentions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
    };
    for (guint i = 0; i < events->len; i++)
        g_ptr_array_add(link->events, ls_event_ref(events->pdata[i]));
    ls_events_sort(link->events);
    g_autoptr(GHashTable) undone = ls_link_find_undone(link->events);
    for (guint i = 0; i < link->events->len; i++)
        if (!undone || !ls_link_take_back(undone, link->events->pdata[i]))
            apply(link, link->events->pdata[i]);

    if (undone && !link->url)
        ls_link_keep_if_marked(link, undone);
    if (link->url)
        link->url_norm = ls_url_normalize(link->url, NULL);
    /* Pocket, for one, gives the address where it has no title. */
    if (link->content && *link->content->title && g_strcmp0(link->title, link->url) == 0)
        link->title = "";
    if (link->enrichment)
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
    g_ptr_array_unref(link->removed_tags);
    g_hash_table_unref(link->mentions);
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
    return ls_text_or(link->title, link->content ? link->content->title : "");
}

const char *ls_link_fetch_error(const LsLink *link)
{
    return ls_text_or(link->work[LS_TASK_FETCH].reason, link->fetch_error);
}

char *ls_link_share_key(const LsLink *link)
{
    const LsEvent *event = link->shared_by;
    return event ? g_strndup(ls_digest(event->bytes, event->length).text, SHARE_KEY_DIGITS) : NULL;
}

bool ls_link_needs_approval(const LsLink *link)
{
    return link->content && link->content->supplied && link->enrichment && !link->approved;
}
