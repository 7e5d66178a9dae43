/* Which of the pages that a link has had is the one that shows, and whether its address still leads there.
 * Whoever fetched a page has compared the texts, and says so in the event: this fold never sees them. */
#include "common/text.h"
#include "subjects/any/events.h"
#include "subjects/link/internal.h"

static const char *const outcome_names[] = { NULL, "ok", "partial", "blocked", "gone", "failed" };

static const struct {
    const char *name;
    const char *reason;
} holds[] = {
    [LS_HOLD_NONE] = { "" },
    [LS_HOLD_UNRELATED] = { "unrelated", "the address now shows an unrelated page" },
    [LS_HOLD_POORER] = { "poorer", "the new text has much less in it" },
    [LS_HOLD_OUTRANKED] = { "outranked", "a page that you supplied counts for more than a fetched one" },
};

const char *const ls_life_names[] = { "alive", "failing", "dead", NULL };

const char *ls_outcome_name(LsOutcome outcome)
{
    return outcome_names[outcome];
}

LsOutcome ls_outcome_of(const Ls__ContentFetched *fetched)
{
    for (LsOutcome outcome = LS_OUTCOME_OK; outcome <= LS_OUTCOME_FAILED; outcome++)
        if (g_str_equal(fetched->outcome, outcome_names[outcome]))
            return outcome;
    return *fetched->fetch_error ? LS_OUTCOME_FAILED : LS_OUTCOME_OK;
}

const char *ls_hold_name(LsHold hold)
{
    return holds[hold].name;
}

const char *ls_hold_reason(LsHold hold)
{
    return holds[hold].reason;
}

LsHold ls_hold_of(const Ls__ContentFetched *fetched)
{
    for (LsHold hold = 0; hold < G_N_ELEMENTS(holds); hold++)
        if (g_str_equal(fetched->held_back, holds[hold].name))
            return hold;
    return LS_HOLD_POORER;
}

const LsEvent *ls_link_sourced(const LsLink *link)
{
    for (guint i = link->fetches->len; i-- > 0;) {
        const LsEvent *event = link->fetches->pdata[i];
        const Ls__ContentFetched *fetched = LS_PAYLOAD(ContentFetched, event);
        if (fetched->n_sources > 0 && (link->page ? event == link->page : !*fetched->held_back))
            return event;
    }
    return NULL;
}

static void set_life(LsLink *link, LsLife life, const char *reason, const LsEvent *event)
{
    if (life != link->life)
        link->life_since = ls_event_time(event);
    link->life = life;
    link->life_reason = ls_text_or(reason, NULL);
}

void ls_link_apply_checked(LsLink *link, const LsEvent *event)
{
    const Ls__LinkChecked *checked = LS_PAYLOAD(LinkChecked, event);
    for (LsLife life = 0; ls_life_names[life]; life++)
        if (g_str_equal(checked->state, ls_life_names[life]))
            set_life(link, life, checked->reason, event);
}

/* A fetch learns as much about the address as a check does. */
static void learn_life(LsLink *link, const LsEvent *event)
{
    const Ls__ContentFetched *fetched = LS_PAYLOAD(ContentFetched, event);
    if (ls_outcome_of(fetched) == LS_OUTCOME_GONE)
        set_life(link, LS_LIFE_DEAD, fetched->fetch_error, event);
    else if (ls_hold_of(fetched) == LS_HOLD_UNRELATED)
        set_life(link, LS_LIFE_DEAD, ls_hold_reason(LS_HOLD_UNRELATED), event);
    else if (ls_outcome_of(fetched) <= LS_OUTCOME_PARTIAL)
        set_life(link, LS_LIFE_ALIVE, NULL, event);
}

/* What the user supplied outranks what was fetched, and a whole page outranks a teaser. */
static int rank(const Ls__ContentFetched *content)
{
    LsOutcome outcome = content ? ls_outcome_of(content) : LS_OUTCOME_NONE;
    if (outcome != LS_OUTCOME_OK && outcome != LS_OUTCOME_PARTIAL)
        return 0;
    return (content->supplied ? 3 : 1) + (outcome == LS_OUTCOME_OK);
}

static void take_outcome(LsLink *link, const Ls__ContentFetched *fetched)
{
    link->outcome = ls_outcome_of(fetched);
    link->fetch_error = ls_text_or(fetched->fetch_error, NULL);
}

static void show(LsLink *link, const LsEvent *page, const LsEvent *cause)
{
    link->content = LS_PAYLOAD(ContentFetched, page);
    link->page = page;
    link->approved = false;
    ls_link_request(link, LS_WORK_ENRICH, cause);
}

/* A new reading says nothing of the site as it is now, and counts only while what it read still shows. */
static void apply_rereading(LsLink *link, const LsEvent *event)
{
    const Ls__ContentFetched *fetched = LS_PAYLOAD(ContentFetched, event);
    const LsEvent *sourced = ls_link_sourced(link);
    if (!sourced || !g_str_equal(sourced->id, fetched->read_from) || rank(fetched) == 0)
        return;
    if (*fetched->held_back) {
        link->held = event;
        return;
    }
    if (!link->content || link->outcome <= LS_OUTCOME_PARTIAL)
        take_outcome(link, fetched);
    show(link, event, event);
}

static void learn_alias(LsLink *link, const Ls__ContentFetched *fetched, bool improves)
{
    LsHold hold = ls_hold_of(fetched);
    bool knows_page = ls_outcome_of(fetched) == LS_OUTCOME_OK || (improves && *fetched->alias_of);
    if (knows_page && (hold == LS_HOLD_NONE || (hold == LS_HOLD_OUTRANKED && *fetched->alias_of)))
        link->alias_of =
            g_str_equal(fetched->alias_of, link->subject_id) ? NULL : ls_text_or(fetched->alias_of, NULL);
}

/* A failed fetch is news about the link, never a reason to lose what an earlier one found. */
static void apply_fetch(LsLink *link, const LsEvent *event)
{
    const Ls__ContentFetched *fetched = LS_PAYLOAD(ContentFetched, event);
    bool improves = rank(fetched) > 0 && rank(fetched) >= rank(link->content) && !*fetched->held_back;
    LsWork *fetch = &link->work[LS_WORK_FETCH];
    if (ls_work_is_answered(fetch, event) ||
        (improves && fetch->cause && fetch->cause->type == &ls_link_added))
        *fetch = (LsWork){ 0 };

    if (improves || rank(fetched) == 0) {
        take_outcome(link, fetched);
    } else if (!link->content) { /* it was held against the page of another link of its entry */
        link->outcome = LS_OUTCOME_FAILED;
        link->fetch_error = ls_hold_reason(ls_hold_of(fetched));
    } else if (*fetched->held_back) {
        take_outcome(link, link->content);
    }
    if (improves || *fetched->held_back)
        link->held = improves ? NULL : event;
    if (improves) {
        show(link, event, event);
        link->restored_at = LS_TIME_NONE;
    }
    if (!fetched->supplied) {
        learn_alias(link, fetched, improves);
        learn_life(link, event);
    }
    /* A blocked link is still tagged, from its title and address. */
    if (link->outcome == LS_OUTCOME_BLOCKED && !link->content && !link->enrichment)
        ls_link_request(link, LS_WORK_ENRICH, event);
}

void ls_link_apply_content_fetched(LsLink *link, const LsEvent *event)
{
    if (event->save_only && (!link->first_save || !g_str_equal(event->causation_id, link->first_save->id)))
        return;
    if (*LS_PAYLOAD(ContentFetched, event)->read_from)
        apply_rereading(link, event);
    else
        apply_fetch(link, event);
    g_ptr_array_add(link->fetches, (void *)event);
}

/* Restoring the version that shows says that the user has seen what was held back, and keeps this one. */
void ls_link_apply_version_restored(LsLink *link, const LsEvent *event)
{
    const LsEvent *page = NULL;
    for (guint i = 0; !page && i < link->fetches->len; i++)
        if (g_str_equal(((LsEvent *)link->fetches->pdata[i])->id,
                        LS_PAYLOAD(VersionRestored, event)->version_id))
            page = link->fetches->pdata[i];
    if (!page)
        return;
    const Ls__ContentFetched *fetched = LS_PAYLOAD(ContentFetched, page);
    /* The user knows better than the rule what belongs at the address. */
    if (page == link->held && rank(fetched) > 0 && !*fetched->read_from)
        set_life(link, LS_LIFE_ALIVE, NULL, event);
    link->held = NULL;
    link->restored_at = event->received_at;
    if (page == link->page)
        return;
    if (!link->content || (link->outcome <= LS_OUTCOME_PARTIAL && rank(fetched) > 0))
        take_outcome(link, fetched);
    show(link, page, event);
}

/* The summary that a restore brought goes with it, but one that was asked for afterwards would stay. */
void ls_link_follow_undoing(LsLink *link, const LsEvent *undoing)
{
    for (guint i = 0; link->enrichment && i < link->events->len; i++) {
        const LsEvent *event = link->events->pdata[i];
        if (event->type == &ls_version_restored && event->received_at < link->enriched_at &&
            g_str_equal(event->correlation_id, LS_PAYLOAD(ChangeUndone, undoing)->change_id))
            ls_link_request(link, LS_WORK_ENRICH, undoing);
    }
}
