#include "query/search/list.h"

#include <string.h>

/* From this many links on, it is quicker to read all the merged ones than to look each up. */
#define MANY 5000

typedef struct {
    GString *sql; /* made only of constants */
    GPtrArray *values;
} Statement;

static Statement statement_new(void)
{
    return (Statement){ g_string_new(NULL), g_ptr_array_new_with_free_func(g_free) };
}

static void statement_clear(Statement *statement)
{
    g_string_free(statement->sql, TRUE);
    g_ptr_array_unref(statement->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Statement, statement_clear)

/* Takes @value, and returns the number of its parameter. */
static guint add_value(Statement *statement, char *value)
{
    g_ptr_array_add(statement->values, value);
    return statement->values->len;
}

static PGresult *run(LsDb *db, const Statement *statement, GError **error)
{
    return ls_db_run_once(
        db, statement->sql->str,
        (LsParams){ (const char *const *)statement->values->pdata, (int)statement->values->len }, error);
}

bool ls_list_can_answer(const LsTerm *term)
{
    for (guint i = 0; i < term->children->len; i++)
        if (!ls_list_can_answer(term->children->pdata[i]))
            return false;
    return !ls_term_is_indexed(term) || (term->kind == LS_TERM_TAG && !term->facet_start);
}

static char *condition_on_link(Statement *statement, const LsTerm *leaf)
{
    if (leaf->state)
        return g_strdup(leaf->state->sql);
    if (leaf->kind != LS_TERM_TAG)
        return g_strdup_printf("%s >= $%u::timestamptz",
                               leaf->kind == LS_TERM_SAVED ? "saved_at" : "modified_at",
                               add_value(statement, ls_db_time_text(leaf->since)));
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    for (guint i = 0; i < leaf->facets->len; i++)
        g_ptr_array_add(identities, (char *)leaf->facets->pdata[i] + strlen(LS_MARK_TAG));
    return g_strdup_printf("tag_slugs && $%u::text[]", add_value(statement, ls_db_list(identities)));
}

static void add_leaf(Statement *statement, const LsTerm *leaf)
{
    g_autofree char *condition = condition_on_link(statement, leaf);
    if (leaf->state ? leaf->state->of_first : leaf->kind == LS_TERM_SAVED)
        g_string_append_printf(statement->sql, "%s(%s)", leaf->negated ? "not " : "", condition);
    else
        g_string_append_printf(statement->sql,
                               "(%s or subject_id = any (array(select first_id from merged_links join links "
                               "using (subject_id) where subject_id <> first_id and (%s))))%s",
                               condition, condition, leaf->negated ? " is not true" : "");
}

static void add_term(Statement *statement, const LsTerm *term)
{
    if (!ls_term_is_group(term)) {
        add_leaf(statement, term);
        return;
    }
    g_string_append(statement->sql, term->kind == LS_TERM_ALL ? "(true" : "(false");
    for (guint i = 0; i < term->children->len; i++) {
        g_string_append(statement->sql, term->kind == LS_TERM_ALL ? " and " : " or ");
        add_term(statement, term->children->pdata[i]);
    }
    g_string_append_c(statement->sql, ')');
}

/* An entry is listed as its first link. */
static void add_entries(Statement *statement, const LsTerm *term, bool are_many)
{
    g_string_append(
        statement->sql,
        are_many ? "subject_id not in (select subject_id from merged_links where subject_id <> first_id) and "
                 : "(select subject_id <> first_id from merged_links where subject_id = links.subject_id) "
                   "is not true and ");
    add_term(statement, term);
}

static const char *order_of(const LsFinder *finder)
{
    return finder->sort == LS_SORT_TITLE      ? "title_key(title, url, subject_id)"
           : finder->sort == LS_SORT_MODIFIED ? "modified_at"
                                              : "saved_at";
}

static Statement begin_page(const LsFinder *finder)
{
    Statement statement = statement_new();
    bool by_title = finder->sort == LS_SORT_TITLE;
    g_string_printf(statement.sql, "select subject_id, %s, %s from links where ",
                    by_title ? "'epoch'::timestamptz" : order_of(finder),
                    by_title ? order_of(finder) : "subject_id");
    return statement;
}

static bool add_cursor(Statement *statement, const LsFinder *finder, const char *cursor, GError **error)
{
    gint64 time;
    g_autoptr(GString) key = g_string_new(NULL);
    if (!ls_cursor_read(cursor, &time, key, error))
        return false;
    char sign = finder->ascending ? '>' : '<';
    guint key_number = add_value(statement, g_strdup(key->str));
    if (finder->sort == LS_SORT_TITLE)
        g_string_append_printf(statement->sql, " and %s %c $%u", order_of(finder), sign, key_number);
    else
        g_string_append_printf(statement->sql, " and (%s, subject_id) %c ($%u, $%u)", order_of(finder), sign,
                               add_value(statement, ls_db_time_text(time)), key_number);
    return true;
}

static bool finish_page(Statement *statement, const LsFinder *finder, const LsPaging *paging, GPtrArray *ids,
                        char **next, GError **error)
{
    if (paging->cursor && !add_cursor(statement, finder, paging->cursor, error))
        return false;
    const char *direction = finder->ascending ? "asc" : "desc";
    g_string_append_printf(statement->sql, " order by 2 %s, 3 %s offset %" G_GINT64_FORMAT " limit %u",
                           direction, direction, finder->offset, paging->limit + 1);
    g_autoptr(PGresult) rows = run(finder->db, statement, error);
    int count = MIN(PQntuples(rows), (int)paging->limit);
    ls_find_ids(&(LsPageRows){ rows, count }, ids);
    *next = PQntuples(rows) > count
                ? ls_cursor_write(ls_db_time(rows, count - 1, 1), ls_db_text(rows, count - 1, 2))
                : NULL;
    return rows != NULL;
}

bool ls_list_find(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids,
                  char **next, GError **error)
{
    g_auto(Statement) statement = begin_page(finder);
    add_entries(&statement, term, finder->offset + paging->limit >= MANY);
    return finish_page(&statement, finder, paging, ids, next, error);
}

bool ls_list_sort(const LsFinder *finder, const GPtrArray *among, const LsPaging *paging, GPtrArray *ids,
                  char **next, GError **error)
{
    g_auto(Statement) statement = begin_page(finder);
    g_string_append_printf(statement.sql, "subject_id = any ($%u::text[])",
                           add_value(&statement, ls_db_list(among)));
    return finish_page(&statement, finder, paging, ids, next, error);
}

/* The pattern of link_state() for @term, or NULL if it asks for more than that and @links_only have. */
static char *pattern_of(const LsTerm *term, bool *links_only)
{
    static const char *const counted[] = { "read", "archived", "trashed" };
    g_autofree char *pattern = g_strdup("___");
    for (guint i = 0; i < term->children->len; i++) {
        const LsTerm *child = term->children->pdata[i];
        if (child->state == ls_link_state_find("link") && !child->negated) {
            *links_only = true;
            continue;
        }
        size_t place = 0;
        while (place < G_N_ELEMENTS(counted) && child->state != ls_link_state_find(counted[place]))
            place++;
        if (pattern[place] != '_')
            return NULL;
        pattern[place] = child->negated ? 'f' : 't';
    }
    return g_steal_pointer(&pattern);
}

gint64 ls_list_count(LsDb *db, const LsTerm *term, GError **error)
{
    bool links_only = false;
    g_autofree char *pattern = pattern_of(term, &links_only);
    g_auto(Statement) statement = statement_new();
    g_string_assign(statement.sql, "select count(*) from links where ");
    add_entries(&statement, term, true);
    g_autoptr(PGresult) row =
        pattern ? ls_db_run(db, "query/sql/count-entries", LS_PARAMS(pattern, ls_db_flag(links_only)), error)
                : run(db, &statement, error);
    return row ? ls_db_int(row, 0, 0) : -1;
}
