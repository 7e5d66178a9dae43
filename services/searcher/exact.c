/* The entries for which a search holds: counted, or in order. */
#include "services/searcher/answers.h"
#include "services/searcher/matches.h"

#include <string.h>

/* More than any words can score. */
#define ALL_IN_TITLE 10000

static void rank(LsMatcher *matcher, const LsTerm *term)
{
    g_autoptr(GPtrArray) sought = ls_term_sought(term);
    g_autofree guint8 *in_title = g_new0(guint8, matcher->count);
    for (guint i = 0; i < sought->len; i++) {
        const LsHits *hits = ls_matcher_hits(matcher, sought->pdata[i]);
        ls_matcher_score(matcher, hits, 1);
        if (i > 0)
            ls_matcher_score_neighbours(matcher, ls_matcher_hits(matcher, sought->pdata[i - 1]), hits);
        for (guint j = 0; j < hits->count; j++) {
            const LsHit *hit = &hits->all[j];
            if (hit->in_title && ++in_title[hit->item] == sought->len)
                matcher->scores[hit->item] += ALL_IN_TITLE;
        }
    }
}

json_t *ls_answer_exact(LsIndex *index, const LsTerm *term, const json_t *request)
{
    g_auto(LsMatcher) matcher = ls_matcher_new(index);
    g_autofree bool *holds = ls_matcher_evaluate(&matcher, term, NULL);
    if (ls_json_flag(request, "ranked") && memchr(holds, true, matcher.count))
        rank(&matcher, term);

    bool ascending = ls_json_flag(request, "ascending");
    bool by_change = ls_json_flag(request, "by_change");
    size_t offset = (size_t)ls_json_int(request, "offset");
    size_t limit = (size_t)ls_json_int(request, "limit");
    const LsItem last = { .id = ls_json_text(request, "after_id") };
    const LsMatch after = { &last, ls_json_int(request, "after_time") };
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(LsMatch));
    json_int_t count = 0;
    for (guint32 i = 1; i < matcher.count; i++) {
        if (!holds[i] || index->items->entries[i] != i)
            continue;
        const LsItem *item = ls_item(index->items, i);
        LsMatch match = { item, by_change ? item->modified_at : item->saved_at, matcher.scores[i], i };
        count++;
        if (limit > 0 && (!last.id || ls_match_compare(&match, &after) * (ascending ? -1 : 1) > 0))
            g_array_append_val(matches, match);
    }

    bool more = matches->len > offset + limit;
    ls_matches_keep_first(matches, offset + limit, ascending);
    json_t *ids = json_array();
    for (size_t i = offset; i < matches->len; i++)
        json_array_append_new(ids, json_string(g_array_index(matches, LsMatch, i).item->id));
    json_int_t last_time = matches->len > 0 ? g_array_index(matches, LsMatch, matches->len - 1).time : 0;
    return json_pack("{s:I, s:o, s:b, s:I}", "count", count, "ids", ids, "more", more, "last_time",
                     last_time);
}
