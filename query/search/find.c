/* Chooses how sql/find-links.sql is to answer. PostgreSQL cannot: it does not know what reading a vector
 * costs, and so asks the index for a word that every link has, or reads them all for one that few have. */
#include "query/search/find.h"

#include "query/search/tsquery.h"

/* If one link in this many matches, a page is found sooner by trying the links in order. */
#define COMMON 6
/* How far to go that way for each link that is wanted, before asking the index after all. */
#define PATIENCE 10
/* How much further to go back than the sample suggests. */
#define MARGIN 3
/* Up to this many links are quicker to look at one by one than all together. */
#define FEW 5000

/* The parameters of the statement, in order. */
enum {
    INDEXED,
    TRACE,
    LISTED,
    VERIFIED,
    FORMULA,
    FORMULA_FOR_ALL,
    LEAF_KINDS,
    LEAF_QUERIES,
    LEAF_TIMES,
    TAGGED,
    MODIFIED_SINCE,
    SAVED_SINCE,
    SAVED_BEFORE,
    READ,
    ARCHIVED,
    TRASHED,
    SORT,
    ASCENDING,
    OFFSET,
    HORIZON,
    SWEEPS,
    LISTED_ARE_IN,
    PARAMETERS,
};

typedef struct {
    const LsFinder *finder;
    char *values[PARAMETERS];
    LsTerm *rest; /* the conditions that no column's parameter took */
    bool mixed;   /* the index cannot answer some of those */
} Plan;

static void plan_clear(Plan *plan)
{
    for (int i = 0; i < PARAMETERS; i++)
        g_free(plan->values[i]);
    ls_term_free(plan->rest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static const struct {
    const char *name;
    int parameter;
} columns[] = {
    [LS_TERM_TAGGED] = { "tagged", TAGGED },       [LS_TERM_MODIFIED] = { "modified", MODIFIED_SINCE },
    [LS_TERM_SAVED] = { "saved", SAVED_SINCE },    [LS_TERM_READ] = { "read", READ },
    [LS_TERM_ARCHIVED] = { "archived", ARCHIVED }, [LS_TERM_TRASHED] = { "trashed", TRASHED },
};

static void set(Plan *plan, int parameter, char *value)
{
    g_free(plan->values[parameter]);
    plan->values[parameter] = value;
}

static char *render(const Plan *plan, const LsTerm *term, LsTsqueryForm form)
{
    return ls_tsquery(term, form, plan->finder->languages);
}

static bool take_column(Plan *plan, const LsTerm *term)
{
    if (ls_term_is_group(term) || ls_term_is_indexed(term) ||
        (term->kind == LS_TERM_MODIFIED && term->negated))
        return false;
    bool timed = term->kind == LS_TERM_SAVED || term->kind == LS_TERM_MODIFIED;
    int parameter = timed && term->negated ? SAVED_BEFORE : columns[term->kind].parameter;
    if (plan->values[parameter])
        return false;
    set(plan, parameter, timed ? ls_db_time_text(term->since) : g_strdup(term->negated ? "f" : "t"));
    return true;
}

/* Whether a match must have some lexeme, so that the index can look for it. */
static bool needs_lexeme(const LsTerm *term)
{
    if (!ls_term_is_group(term))
        return ls_term_is_indexed(term) && !term->negated;
    for (guint i = 0; i < term->children->len; i++)
        if (needs_lexeme(term->children->pdata[i]) == (term->kind == LS_TERM_ALL))
            return term->kind == LS_TERM_ALL;
    return term->kind == LS_TERM_ANY;
}

static void set_formula(Plan *plan, const LsTerm *term)
{
    g_autoptr(GPtrArray) leaves = ls_term_leaves(term);
    g_autoptr(GPtrArray) kinds = g_ptr_array_new();
    g_autoptr(GPtrArray) queries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) times = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < leaves->len; i++) {
        LsTerm leaf = *(const LsTerm *)leaves->pdata[i];
        leaf.negated = false;
        bool indexed = ls_term_is_indexed(&leaf);
        g_ptr_array_add(kinds, (char *)(indexed ? "words" : columns[leaf.kind].name));
        g_ptr_array_add(queries, indexed ? render(plan, &leaf, LS_TSQUERY_EXACT) : g_strdup(""));
        g_ptr_array_add(times, ls_db_time_text(leaf.since));
    }
    set(plan, FORMULA, render(plan, term, LS_TSQUERY_NUMBERS));
    set(plan, LEAF_KINDS, ls_db_list(kinds));
    set(plan, LEAF_QUERIES, ls_db_list(queries));
    set(plan, LEAF_TIMES, ls_db_list(times));
}

static void plan_conditions(Plan *plan, const LsTerm *term)
{
    plan->rest = ls_term_new(LS_TERM_ALL);
    for (guint i = 0; i < term->children->len; i++)
        if (!take_column(plan, term->children->pdata[i]))
            ls_term_add(plan->rest, ls_term_copy(term->children->pdata[i]));

    g_autoptr(GPtrArray) leaves = ls_term_leaves(plan->rest);
    for (guint i = 0; i < leaves->len; i++)
        plan->mixed |= !ls_term_is_indexed(leaves->pdata[i]);
    set(plan, FORMULA_FOR_ALL, g_strdup(ls_db_flag(plan->mixed)));
    if (leaves->len > 0 || plan->values[TAGGED] || plan->values[MODIFIED_SINCE])
        set_formula(plan, term);
    if (!plan->mixed)
        set(plan, VERIFIED, render(plan, plan->rest, LS_TSQUERY_EXACT));
}

/* With only negations, the index can still say which links are out. */
static void plan_exclusion(Plan *plan)
{
    g_autoptr(LsTerm) opposite = ls_term_negate(ls_term_copy(plan->rest));
    g_autofree char *loose = render(plan, opposite, LS_TSQUERY_LOOSE);
    g_autofree char *exact = render(plan, opposite, LS_TSQUERY_EXACT);
    if (!plan->values[VERIFIED] || !needs_lexeme(opposite) || g_strcmp0(loose, exact) != 0)
        return;
    set(plan, LISTED, g_steal_pointer(&exact));
    set(plan, LISTED_ARE_IN, g_strdup("f"));
    set(plan, VERIFIED, NULL);
}

/* For many matches of a common word, one pass over the links beats looking each up. */
static void plan_inclusion(Plan *plan)
{
    set(plan, LISTED, render(plan, plan->rest, LS_TSQUERY_LOOSE));
    set(plan, LISTED_ARE_IN, g_strdup("t"));
    if (g_strcmp0(plan->values[LISTED], plan->values[VERIFIED]) == 0)
        set(plan, VERIFIED, NULL);
}

/* How many of a sample of the links have each condition of plan->rest, and then all of them. */
static PGresult *sample(const Plan *plan, GError **error)
{
    g_autoptr(GPtrArray) queries = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *conditions = plan->rest->children;
    for (guint i = 0; i <= conditions->len; i++) {
        const LsTerm *term = i < conditions->len ? conditions->pdata[i] : plan->rest;
        g_ptr_array_add(queries, needs_lexeme(term) ? render(plan, term, LS_TSQUERY_LOOSE) : g_strdup(""));
    }
    g_autofree char *array = ls_db_list(queries);
    return ls_db_run(plan->finder->db, "query/sql/sample-words", LS_PARAMS(array), error);
}

static bool is_common(const PGresult *shares, guint row)
{
    return ls_db_int(shares, (int)row, 0) * COMMON > ls_db_int(shares, (int)row, 1);
}

static void plan_lookup(Plan *plan, const PGresult *shares)
{
    const GPtrArray *conditions = plan->rest->children;
    int rarest = -1;
    for (int i = 0; i < (int)conditions->len; i++)
        if (needs_lexeme(conditions->pdata[i]) &&
            (rarest < 0 || ls_db_int(shares, i, 0) < ls_db_int(shares, rarest, 0)))
            rarest = i;

    /* The index reads all that it has for every word that a prefix begins, however rare the rest is. */
    g_autoptr(LsTerm) asked = ls_term_new(LS_TERM_ALL);
    for (guint i = 0; i < conditions->len; i++) {
        const LsTerm *condition = conditions->pdata[i];
        if (!condition->prefix || !is_common(shares, i) || is_common(shares, (guint)rarest))
            ls_term_add(asked, ls_term_copy(condition));
    }
    set(plan, INDEXED, render(plan, asked, LS_TSQUERY_LOOSE));
    if (g_strcmp0(plan->values[INDEXED], plan->values[VERIFIED]) == 0)
        set(plan, VERIFIED, NULL);

    /* An entry in several parts may have one word here and another there. */
    g_autoptr(GPtrArray) leaves = ls_term_leaves(asked);
    guint needed = 0;
    for (guint i = 0; i < leaves->len; i++)
        needed += needs_lexeme(leaves->pdata[i]);
    if (needed > 1)
        set(plan, TRACE, render(plan, conditions->pdata[rarest], LS_TSQUERY_TRACE));

    /* Where the index answers all, any part that it finds is enough for its entry. */
    bool exact = !plan->values[VERIFIED] && !plan->mixed;
    if (exact && leaves->len == 1 && !plan->values[TAGGED] && !plan->values[MODIFIED_SINCE])
        set(plan, FORMULA, NULL);
}

static bool run(const Plan *plan, const LsPaging *paging, LsPageRows *page, GError **error)
{
    return ls_page_fetch(plan->finder->db, "query/sql/find-links",
                         (LsParams){ (const char *const *)plan->values, PARAMETERS }, paging, page, error);
}

/* Looks only among the next @links. Unless that settles it, @page is left without rows. */
static bool run_within(Plan *plan, gint64 links, const LsPaging *paging, LsPageRows *page, GError **error)
{
    g_auto(LsPageRows) horizon = { 0 };
    if (!ls_page_fetch(plan->finder->db, "query/sql/horizon", LS_PARAMS(ls_db_number(links).text),
                       &(LsPaging){ 1, paging->cursor }, &horizon, error))
        return false;
    set(plan, HORIZON, horizon.count > 0 ? ls_db_time_text(ls_db_time(horizon.rows, 0, 0)) : NULL);
    bool ran = run(plan, paging, page, error);
    set(plan, HORIZON, NULL);
    if (!page->next && horizon.count > 0) {
        ls_page_rows_clear(page);
        *page = (LsPageRows){ 0 };
    }
    return ran;
}

static bool find_words(Plan *plan, bool sweeps, const LsPaging *paging, LsPageRows *page, GError **error)
{
    const LsFinder *finder = plan->finder;
    g_autoptr(PGresult) shares = sample(plan, error);
    if (!shares)
        return false;
    bool common = is_common(shares, plan->rest->children->len);
    if (common && sweeps) {
        plan_inclusion(plan);
        return run(plan, paging, page, error);
    }
    bool newest_first = !sweeps && finder->sort <= LS_SORT_SAVED && !finder->ascending;
    gint64 wanted = finder->offset + paging->limit;
    if (common && newest_first && !run_within(plan, wanted * PATIENCE, paging, page, error))
        return false;
    if (page->rows)
        return true;

    set(plan, SWEEPS, g_strdup("f"));
    plan_lookup(plan, shares);
    /* Each match that the index finds has to be looked up, so thousands are first cut down by date. */
    gint64 matching = ls_db_int(shares, (int)plan->rest->children->len, 0);
    gint64 sampled = ls_db_int(shares, (int)plan->rest->children->len, 1);
    if (matching > 1 && newest_first &&
        !run_within(plan, wanted * MARGIN * sampled / matching, paging, page, error))
        return false;
    return page->rows || run(plan, paging, page, error);
}

static bool find(Plan *plan, bool sweeps, const LsPaging *paging, LsPageRows *page, GError **error)
{
    set(plan, SWEEPS, g_strdup(ls_db_flag(sweeps)));
    if (needs_lexeme(plan->rest))
        return find_words(plan, sweeps, paging, page, error);
    plan_exclusion(plan);
    return run(plan, paging, page, error);
}

bool ls_find(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, LsPageRows *page,
             GError **error)
{
    static const char *const sorts[] = { "saved", "saved", "modified", "title" }; /* by LsSort */
    g_auto(Plan) plan = { finder };
    set(&plan, SORT, g_strdup(sorts[finder->sort]));
    set(&plan, ASCENDING, g_strdup(ls_db_flag(finder->ascending)));
    set(&plan, OFFSET, g_strdup(ls_db_number(finder->offset).text));
    plan_conditions(&plan, term);
    return find(&plan, finder->offset + paging->limit >= FEW, paging, page, error);
}

/* The materializer keeps the counts of links by these three states. */
static gint64 count_by_state(const Plan *plan, GError **error)
{
    char pattern[] = "___";
    for (int state = READ; state <= TRASHED; state++)
        if (plan->values[state])
            pattern[state - READ] = *plan->values[state];
    g_autoptr(PGresult) row =
        ls_db_run(plan->finder->db, "query/sql/count-entries", LS_PARAMS(pattern), error);
    return row ? ls_db_int(row, 0, 0) : -1;
}

gint64 ls_find_count(const LsFinder *finder, const LsTerm *term, GError **error)
{
    g_auto(Plan) plan = { finder };
    plan_conditions(&plan, term);
    if (!plan.values[FORMULA] && !plan.values[SAVED_SINCE] && !plan.values[SAVED_BEFORE])
        return count_by_state(&plan, error);
    g_auto(LsPageRows) page = { 0 };
    if (!find(&plan, true, &(LsPaging){ 1 }, &page, error))
        return -1;
    return g_ascii_strtoll(ls_db_text(page.rows, 0, 0), NULL, 10);
}

void ls_find_ids(const LsPageRows *page, GPtrArray *ids)
{
    for (int row = 0; row < page->count; row++)
        g_ptr_array_add(ids, g_strdup(ls_db_text(page->rows, row, 0)));
}

static void want(LsTerm *root, const char *state, LsWanted wanted)
{
    if (wanted != LS_EITHER)
        ls_term_add(root, wanted == LS_YES ? ls_term_state(state) : ls_term_negate(ls_term_state(state)));
}

static void want_after(LsTerm *root, LsTermKind kind, gint64 time)
{
    if (time == LS_TIME_NONE)
        return;
    LsTerm *term = ls_term_new(kind);
    term->since = ls_time_in_range(time + 1) ? time + 1 : time;
    ls_term_add(root, term);
}

LsTerm *ls_find_term(const LsLinkQuery *query, GError **error)
{
    LsTerm *root = ls_term_parse(query->text ? query->text : "", error);
    LsTerm *within = root ? ls_term_parse(query->within ? query->within : "", error) : NULL;
    if (!within) {
        ls_term_free(root);
        return NULL;
    }
    ls_term_add(root, within);
    for (const char *const *tag = query->tags; *tag; tag++)
        ls_term_add(root, ls_term_tag(*tag));
    g_autoptr(GPtrArray) leaves = ls_term_leaves(root);
    bool with_trash = query->with_trash;
    for (guint i = 0; i < leaves->len; i++)
        with_trash |= ((const LsTerm *)leaves->pdata[i])->kind == LS_TERM_TRASHED;
    want(root, "trashed", with_trash ? LS_EITHER : LS_NO);
    want(root, "read", query->read);
    want(root, "archived", query->archived);
    want(root, "public", query->public);
    want(root, "tagged", query->tagged);
    want_after(root, LS_TERM_SAVED, query->saved_after);
    want_after(root, LS_TERM_MODIFIED, query->modified_after);
    return root;
}
