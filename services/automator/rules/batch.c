#include "services/automator/rules/batch.h"

#include "common/error.h"
#include "common/id.h"
#include "query/search/find.h"
#include "services/automator/rules/cause.h"
#include "services/automator/rules/refusals.h"
#include "services/automator/source.h"
#include "subjects/link/ruled.h"

#define EDITS_AT_ONCE 1000

static bool names_trash(const LsTerm *term)
{
    for (guint i = 0; i < term->children->len; i++)
        if (names_trash(term->children->pdata[i]))
            return true;
    return term->state == ls_link_state_find("trashed");
}

/* A rule whose search has gone bad rests. The list of rules says why. */
static bool activate(LsRuleBatch *batch, LsDb *db, const LsRule *rule, GError **error)
{
    LsLinkQuery query = ls_rule_query(rule->set->q);
    query.with_trash = true;
    g_autoptr(GError) problem = NULL;
    LsTerm *term = ls_find_present_term(db, &query, &problem);
    if (term)
        g_array_append_vals(batch->active, &(LsActiveRule){ rule, term, names_trash(term) }, 1);
    if (!g_error_matches(problem, LS_ERROR, LS_ERROR_TRANSIENT))
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

static void clear_active(void *active)
{
    ls_term_free(((LsActiveRule *)active)->term);
}

bool ls_rule_batch_load(LsRuleBatch *batch, LsDb *db, GError **error)
{
    batch->loaded_at = ls_time_stamp();
    batch->active = g_array_new(FALSE, FALSE, sizeof(LsActiveRule));
    g_array_set_clear_func(batch->active, clear_active);
    batch->rules = ls_rules_load(db, NULL, error);
    for (guint i = 0; batch->rules && i < batch->rules->all->len; i++) {
        const LsRule *rule = batch->rules->all->pdata[i];
        if (!rule->set->paused && !activate(batch, db, rule, error))
            return false;
    }
    return batch->rules != NULL;
}

void ls_rule_batch_clear(LsRuleBatch *batch)
{
    g_clear_pointer(&batch->active, g_array_unref);
    ls_rules_free(batch->rules);
}

typedef struct {
    const LsRuleBatch *batch;
    LsFollower *follower;
    const LsRuleJudge *judge;
    GPtrArray *edits;
} Run;

/* The user's change to an entry has an event for each of its links, and undoing it goes link by link. */
static const LsEvent *cause_on(const LsLink *link, const LsEvent *cause)
{
    for (guint i = 0; !g_str_equal(link->subject_id, cause->subject_id) && i < link->events->len; i++) {
        const LsEvent *own = link->events->pdata[i];
        if (own->type == cause->type && g_str_equal(own->correlation_id, cause->correlation_id))
            return own;
    }
    return cause;
}

/* @place is the rule's among them all, so that the newer of two has the last word. */
static LsEvent *make_edit(const Run *run, const LsRule *rule, guint place, const LsLink *link,
                          const Ls__LinkEdited *changes, const LsEvent *cause, GError **error)
{
    const LsEvent *first = link->events->pdata[0];
    const LsEvent *latest = link->events->pdata[link->events->len - 1];
    /* A link that was forgotten, or whose edit was undone with its cause, may have its turn again. */
    LsUuid id = ls_uuid_derive(rule->subject_id, first->id,
                               ls_db_number(ls_link_count_rule_edits(link, rule->subject_id)).text, NULL);
    /* Its tags have the names that they had when the rules were read, so a rename since must come after it.
     */
    gint64 stamp = MAX(run->batch->loaded_at, MAX(latest->received_at, cause->received_at) + 1) + place;
    const LsDraft draft = {
        .type = &ls_link_edited,
        .id = id.text,
        .subject_id = link->subject_id,
        .source = LS_AUTOMATOR_SOURCE,
        .correlation_id = cause->correlation_id,
        .causation_id = cause->id,
        .received_at = stamp,
        .lane = run->judge->in_bulk ? LS_LANE_BULK : cause->lane,
    };
    return ls_event_new(&draft, &changes->base, error);
}

static bool changes_nothing(const Ls__LinkEdited *edit)
{
    g_autoptr(json_t) changes = ls_rule_changes_json(edit);
    return json_object_size(changes) == 0;
}

static void edit_member(Run *run, const LsRule *rule, guint place, const LsFoldedEntry *entry,
                        const LsLink *link, const LsEvent *cause)
{
    g_autoptr(GPtrArray) tags = ls_refusals_filter(entry, link, &rule->edit);
    Ls__LinkEdited changes = rule->edit;
    changes.add_tags = (char **)tags->pdata;
    changes.n_add_tags = tags->len;
    if (tags->len < rule->edit.n_add_tags && changes_nothing(&changes))
        return;
    /* No retry would help, and the other links must not wait. */
    g_autoptr(GError) refusal = NULL;
    LsEvent *edit = make_edit(run, rule, place, link, &changes, cause_on(link, cause), &refusal);
    if (edit)
        g_ptr_array_add(run->edits, edit);
    else
        g_warning("%s cannot edit %s: %s", rule->subject_id, link->subject_id, refusal->message);
}

static bool publish(Run *run, GError **error)
{
    bool published = ls_follower_publish(run->follower, run->edits, error);
    g_ptr_array_set_size(run->edits, 0);
    return published;
}

static bool is_open_to(const LsActiveRule *active, const LsFoldedEntry *entry)
{
    return (active->wants_trash || !((const LsLink *)entry->links->pdata[0])->trashed) &&
           !ls_rule_has_acted(active->rule, entry) && ls_rule_holds(active->term, entry);
}

static bool try_rules(const LsFoldedEntry *entry, const GPtrArray *asked, void *data, GError **error)
{
    Run *run = data;
    for (guint place = 0; place < run->batch->active->len; place++) {
        const LsActiveRule *active = &g_array_index(run->batch->active, LsActiveRule, place);
        const LsEvent *cause =
            is_open_to(active, entry) ? run->judge->find_cause(active, entry, asked, run->judge->data) : NULL;
        for (guint i = 0; cause && i < entry->links->len; i++)
            edit_member(run, active->rule, place, entry, entry->links->pdata[i], cause);
    }
    return run->edits->len < EDITS_AT_ONCE || publish(run, error);
}

bool ls_rule_batch_run(const LsRuleBatch *batch, LsFollower *follower, LsDb *db, const GPtrArray *subject_ids,
                       const LsRuleJudge *judge, GError **error)
{
    bool with_texts = false;
    for (guint i = 0; i < batch->active->len; i++)
        with_texts |= ls_sieve_needs_texts(g_array_index(batch->active, LsActiveRule, i).term);
    g_autoptr(GPtrArray) edits = ls_events_new();
    Run run = { batch, follower, judge, edits };
    return batch->active->len == 0 ||
           (ls_sieve_visit(db, subject_ids, with_texts, batch->rules->renames, try_rules, &run, error) &&
            publish(&run, error));
}
