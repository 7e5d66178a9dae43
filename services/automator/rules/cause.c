#include "services/automator/rules/cause.h"

static bool awaits_page(const LsLink *link)
{
    const LsWork *fetch = &link->work[LS_WORK_FETCH];
    return !link->content && link->outcome == LS_OUTCOME_NONE && fetch->cause && fetch->attempts == 0;
}

static bool awaits_language(const LsLink *link)
{
    return awaits_page(link) || (!link->enrichment && link->work[LS_WORK_ENRICH].cause);
}

static bool has_facet(const LsTerm *leaf, const char *mark)
{
    return leaf->kind == LS_TERM_FACET && g_str_has_prefix(leaf->facets->pdata[0], mark);
}

/* Every link lacks every word, and every language, when it is saved. */
static bool is_too_early(const LsTerm *term, const LsLink *link)
{
    for (guint i = 0; i < term->children->len; i++)
        if (is_too_early(term->children->pdata[i], link))
            return true;
    if (ls_term_is_group(term) || !term->negated)
        return false;
    if (has_facet(term, LS_MARK_LANGUAGE))
        return awaits_language(link);
    return (term->kind == LS_TERM_WORDS || has_facet(term, LS_MARK_TYPE)) && awaits_page(link);
}

bool ls_rule_holds(const LsTerm *term, const LsFoldedEntry *entry)
{
    return entry->links->len > 0 && !is_too_early(term, entry->links->pdata[0]) &&
           ls_folded_entry_matches(entry, term);
}

const LsEvent *ls_rule_find_cause(const LsTerm *term, const LsFoldedEntry *entry, gint64 since)
{
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    for (guint i = 0; i < entry->histories->len; i++)
        g_ptr_array_extend(events, entry->histories->pdata[i], NULL, NULL);
    ls_events_sort(events);
    for (guint i = events->len; i-- > 0;) {
        const LsEvent *event = events->pdata[i];
        if (event->received_at < since)
            break;
        g_autoptr(LsFoldedEntry) before = ls_folded_entry_before(entry, event);
        if (!ls_rule_holds(term, before))
            return event;
    }
    return NULL;
}
