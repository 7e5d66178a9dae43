#include "query/forgiving.h"

#include "common/error.h"
#include "common/ledger.h"
#include "common/text.h"
#include "query/search/find.h"
#include "query/search/list.h"
#include "query/search/match.h"
#include "query/search/searcher.h"
#include "query/searches/searches.h"
#include "subjects/latest.h"

#include <string.h>

#define TITLE_BYTES 200
#define WORDS_OF_A_LINK 24

/* NULL also for LS_FOUND_AS_EVENT. */
static const LsKind *kind_found_as(const char *name)
{
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        if (g_strcmp0((*kind)->found_as, name) == 0)
            return *kind;
    return NULL;
}

static bool is_kind_of_entry(const char *name)
{
    for (LsEntryKind kind = 0; kind < LS_ENTRY_KINDS; kind++)
        if (g_str_equal(name, ls_entry_kind_name(kind)))
            return true;
    return false;
}

/* The searcher knows every entry as a link. So @term is made to leave out those of the other kinds. */
static void choose_entries(json_t *kinds, const char *const *names, LsTerm *term)
{
    bool has_entries = false;
    for (const char *const *name = names; *name; name++)
        has_entries |= is_kind_of_entry(*name);
    for (LsEntryKind kind = 0; has_entries && kind < LS_ENTRY_KINDS; kind++)
        if (!g_strv_contains(names, ls_entry_kind_name(kind)))
            ls_term_add(term, ls_term_negate(ls_term_state(ls_entry_kind_name(kind))));
    if (has_entries)
        json_array_insert_new(kinds, 0, json_string("link"));
}

/* Begins with "link" if it has any kind of entry. */
static json_t *read_kinds(const char *list, LsTerm *term, GError **error)
{
    g_auto(GStrv) names = g_strsplit(ls_text_or(list, ""), ",", -1);
    for (char **name = names; *name; name++) {
        if (kind_found_as(g_strstrip(*name)) || is_kind_of_entry(*name) ||
            g_str_equal(*name, LS_FOUND_AS_EVENT))
            continue;
        g_autoptr(GString) choices = g_string_new("note, file, ");
        for (const LsKind *const *kind = ls_kinds; *kind; kind++)
            if ((*kind)->found_as && kind_found_as((*kind)->found_as) == *kind)
                g_string_append_printf(choices, "%s, ", (*kind)->found_as);
        ls_fail(error, LS_ERROR_INVALID, "kind: must be among %s" LS_FOUND_AS_EVENT, choices->str);
        return NULL;
    }
    json_t *kinds = ls_json_from_strv(names);
    choose_entries(kinds, (const char *const *)names, term);
    return kinds;
}

/* Its title, or else the start of its first text. */
static json_t *describe(const LsSearchable *searchable, const char *subject_id, const GPtrArray *sought)
{
    const char *title = NULL;
    for (guint i = searchable->texts->len; i-- > 0;)
        if (g_array_index(searchable->texts, LsFieldText, i).field == LS_FIELD_TITLE || (i == 0 && !title))
            title = g_array_index(searchable->texts, LsFieldText, i).text;
    title = ls_text_or(title, "");
    size_t length = MIN(ls_text_fit(title, TITLE_BYTES), strcspn(title, "\r\n"));
    json_t *item =
        json_pack("{s:s, s:s%, s:o, s:s*}", "subject_id", subject_id, "title", title, length, "occurred_at",
                  ls_json_from_time(searchable->saved_at), "link_subject_id", searchable->belongs_to);
    ls_match_mark_texts(sought, searchable, item);
    return item;
}

/* These add what still exists of @ids to the object @items, each under its id. */

static bool load_links(LsDb *db, const GPtrArray *ids, const GPtrArray *sought, json_t *items, GError **error)
{
    g_autoptr(json_t) entries = ls_links_load_marked(db, ids, sought, error);
    for (size_t i = 0; i < json_array_size(entries); i++)
        json_object_set(items, ls_json_text(json_array_get(entries, i), "subject_id"),
                        json_array_get(entries, i));
    return entries != NULL;
}

static bool load_events(LsDb *db, const GPtrArray *ids, const GPtrArray *sought, json_t *items,
                        GError **error)
{
    g_autofree char *array = ls_db_list(ids);
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/get-events", LS_PARAMS(array), error);
    g_autoptr(GPtrArray) events = ls_ledger_events(rows);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        g_autoptr(LsSearchable) searchable = ls_searchable_event(event);
        json_t *item = searchable ? describe(searchable, event->subject_id, sought) : NULL;
        json_object_update_new(
            item, json_pack("{s:s, s:s}", "event_id", event->id, "event_type", event->event_type));
        json_object_set_new(items, event->id, item);
    }
    return rows != NULL;
}

static bool add_link_address(LsDb *db, json_t *item, GError **error)
{
    const char *link = ls_json_text(item, "link_subject_id");
    g_autoptr(PGresult) row = link ? ls_db_run(db, "query/sql/get-address", LS_PARAMS(link), error) : NULL;
    if (PQntuples(row) > 0)
        json_object_update_new(item, ls_db_row_json(row, 0));
    return !link || row;
}

static bool load_subjects(LsDb *db, const LsKind *kind, const GPtrArray *ids, const GPtrArray *sought,
                          json_t *items, GError **error)
{
    g_autoptr(GHashTable) histories =
        kind->fold ? ls_ledger_histories_of(db, ids, kind->subject, LS_TIME_NONE, error)
                   : ls_latest_events(db, kind, ids, error);
    for (guint i = 0; histories && i < ids->len; i++) {
        GPtrArray *history = g_hash_table_lookup(histories, ids->pdata[i]);
        if (!history)
            continue;
        void *state = ls_kind_state(kind, history, NULL);
        LsSearchable *searchable = kind->searchable(state);
        if (searchable)
            json_object_set_new(items, ids->pdata[i], describe(searchable, ids->pdata[i], sought));
        ls_searchable_free(searchable);
        ls_kind_free_state(kind, state);
        if (!add_link_address(db, json_object_get(items, ids->pdata[i]), error))
            return false;
    }
    return histories != NULL;
}

static json_t *load_kind(LsDb *db, const json_t *found, const char *name, const GPtrArray *sought,
                         GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(found); i++)
        if (g_str_equal(ls_json_text(json_array_get(found, i), "kind"), name))
            g_ptr_array_add(ids, (char *)ls_json_text(json_array_get(found, i), "id"));
    g_autoptr(json_t) items = json_object();
    const LsKind *kind = kind_found_as(name);
    bool loaded = !kind                       ? load_events(db, ids, sought, items, error)
                  : g_str_equal(name, "link") ? load_links(db, ids, sought, items, error)
                                              : load_subjects(db, kind, ids, sought, items, error);
    return loaded ? g_steal_pointer(&items) : NULL;
}

static json_t *load_results(LsDb *db, const json_t *found, const GPtrArray *sought, GError **error)
{
    g_autoptr(json_t) by_kind = json_object();
    g_autoptr(json_t) results = json_array();
    for (size_t i = 0; i < json_array_size(found); i++) {
        const json_t *result = json_array_get(found, i);
        const char *kind = ls_json_text(result, "kind");
        if (!json_object_get(by_kind, kind) &&
            json_object_set_new(by_kind, kind, load_kind(db, found, kind, sought, error)) != 0)
            return NULL;
        json_t *item = json_object_get(json_object_get(by_kind, kind), ls_json_text(result, "id"));
        json_object_update_missing_new(
            item, json_pack("{s:s, s:b}", "kind", kind, "exact", ls_json_flag(result, "exact")));
        json_array_append(results, item);
    }
    return g_steal_pointer(&results);
}

/* The leaves to mark. New ones are added to @term, which frees them. */
static GPtrArray *words_to_mark(LsTerm *term, const json_t *also_sought)
{
    for (size_t i = 0; i < json_array_size(also_sought); i++)
        ls_term_add(term, ls_term_word(json_string_value(json_array_get(also_sought, i))));
    GPtrArray *sought = ls_term_sought(term);
    for (guint i = sought->len; i-- > 0 && sought->len > 1;)
        if (ls_term_is_filler(sought->pdata[i]))
            g_ptr_array_remove_index(sought, i);
    return sought;
}

/* @text with its typos mended, or null if it had none. */
static json_t *mend(const char *text, const json_t *corrections)
{
    g_autoptr(GString) mended = g_string_new(NULL);
    const char *done = text;
    for (LsWord word = LS_WORDS_OF(text); ls_word_next(&word);) {
        const char *meant = ls_json_text(corrections, word.text);
        if (meant) {
            g_string_append(g_string_append_len(mended, done, word.start - done), meant);
            done = word.end;
        }
    }
    return done == text ? json_null() : json_string(g_string_append(mended, done)->str);
}

/* Only what was typed is forgiven. */
static LsTerm *read_term(LsDb *db, const LsLinkQuery *query, GError **error)
{
    g_autoptr(LsTerm) typed = ls_searches_read_query(db, query->text, error);
    LsTerm *term = typed ? ls_find_present_term(db, query, error) : NULL;
    if (!term)
        return NULL;
    g_autoptr(GPtrArray) own = ls_term_sought(typed);
    g_autoptr(GPtrArray) all = ls_term_sought(term);
    for (guint i = own->len; i < all->len; i++)
        ((LsTerm *)all->pdata[i])->is_plain = false;
    return term;
}

/* Tags and states alone leave nothing to forgive, and need no searcher. */
static json_t *list_plainly(LsDb *db, const LsTerm *term, const LsLinkQuery *query, const LsPaging *paging,
                            GError **error)
{
    json_t *page = ls_links_list_term(db, term, query, paging, error);
    g_autoptr(GPtrArray) nothing = g_ptr_array_new();
    size_t i;
    json_t *entry;
    json_array_foreach (json_object_get(page, "items"), i, entry) {
        ls_match_mark(nothing, entry);
        json_object_set_new(entry, "exact", json_true());
    }
    json_object_set_new(page, "searched_for", json_null());
    return page;
}

json_t *ls_forgiving_search(LsDb *db, const LsLinkQuery *query, const char *kinds, const LsPaging *paging,
                            GError **error)
{
    if (ls_is_blank(query->text)) {
        ls_fail(error, LS_ERROR_INVALID, "q: missing");
        return NULL;
    }
    gint64 offset;
    g_autoptr(LsTerm) term = read_term(db, query, error);
    g_autoptr(json_t) wanted = term ? read_kinds(kinds, term, error) : NULL;
    const char *first = ls_text_or(json_string_value(json_array_get(wanted, 0)), "link");
    if (wanted && ls_list_can_answer(term) && g_str_equal(first, "link"))
        return list_plainly(db, term, query, paging, error);
    g_autoptr(json_t) answer =
        wanted && ls_cursor_read_offset(paging->cursor, &offset, error)
            ? ls_searcher_ask(term,
                              json_pack("{s:b, s:O, s:I, s:i}", "forgiving", true, "kinds", wanted, "offset",
                                        (json_int_t)offset, "limit", (int)paging->limit),
                              error)
            : NULL;
    if (!answer)
        return NULL;
    g_autoptr(GPtrArray) sought = words_to_mark(term, json_object_get(answer, "also_sought"));
    json_t *items = load_results(db, json_object_get(answer, "found"), sought, error);
    if (!items)
        return NULL;
    g_autofree char *next =
        ls_json_flag(answer, "more") ? ls_cursor_write_offset(offset + paging->limit) : NULL;
    json_t *page = ls_page_new(items, next);
    json_object_set_new(page, "searched_for", mend(query->text, json_object_get(answer, "corrections")));
    return page;
}

static void add_words(LsTerm *term, const char *text)
{
    for (LsWord word = LS_WORDS_OF(ls_text_or(text, ""));
         term->children->len < WORDS_OF_A_LINK && ls_word_next(&word);)
        ls_term_add(term, ls_term_word(word.text));
}

json_t *ls_forgiving_related(LsDb *db, const char *subject_id, guint limit, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(db, subject_id, LS_DETAIL_CARD, error);
    g_autoptr(LsTerm) term = entry ? ls_find_term(db, &LS_LINK_QUERY_INIT, error) : NULL;
    if (!term)
        return NULL;
    add_words(term, ls_json_text(entry, "title"));
    const json_t *tags = json_object_get(entry, "tags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        add_words(term, json_string_value(json_array_get(tags, i)));
    g_autoptr(json_t) answer =
        ls_searcher_ask(term,
                        json_pack("{s:b, s:[s], s:s, s:i}", "forgiving", true, "kinds", "link", "like",
                                  ls_json_text(entry, "subject_id"), "limit", (int)limit),
                        error);
    const json_t *found = json_object_get(answer, "found");
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(found); i++)
        g_ptr_array_add(ids, (char *)ls_json_text(json_array_get(found, i), "id"));
    json_t *entries = answer ? ls_entries_load(db, ids, LS_DETAIL_CARD, error) : NULL;
    return entries ? ls_page_new(entries, NULL) : NULL;
}
