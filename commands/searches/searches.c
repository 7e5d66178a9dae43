#include "commands/searches/searches.h"

#include "commands/asked.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "query/searches/searches.h"
#include "subjects/saved-search/events.h"

#include <string.h>

typedef struct {
    LsWrite *write;
    json_t *before;
    const json_t *old; /* among those; NULL for a new search */
    json_t *search;    /* as it is to be */
} Change;

static void change_clear(Change *change)
{
    json_decref(change->before);
    json_decref(change->search);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, change_clear)

static bool begin(Change *change, LsDb *db, const char *reference, GError **error)
{
    change->before = ls_searches_load(db, error);
    if (!change->before || (reference && !(change->old = ls_searches_find(change->before, reference, error))))
        return false;
    /* A request that is repeated under its key has the same id, and so finds the search that it made. */
    g_autofree char *new_id = g_strconcat(
        LS_SAVED_SEARCH_PREFIX, ls_uuid_derive(ls_write_correlation_id(change->write), NULL).text, NULL);
    change->old = reference ? change->old : ls_searches_by_id(change->before, new_id);
    change->search = change->old ? json_deep_copy(change->old) : json_pack("{s:s}", "subject_id", new_id);
    if (!change->old && json_array_size(change->before) >= LS_MAX_SEARCHES)
        return ls_fail(error, LS_ERROR_INVALID, "there can be only %d saved searches", LS_MAX_SEARCHES);
    return ls_write_set_receipt(
        change->write, json_pack("{s:O, s:s}", "subject_id", json_object_get(change->search, "subject_id"),
                                 "correlation_id", ls_write_correlation_id(change->write)));
}

/* Takes @payload, and adds the name to it. */
static bool add_event(LsWrite *write, const LsEventType *type, const json_t *search, json_t *payload,
                      GError **error)
{
    g_autoptr(json_t) owned = payload;
    json_object_set(owned, "name", json_object_get(search, "name"));
    LsDraft draft = ls_write_draft(write, type, ls_json_text(search, "subject_id"));
    return ls_write_add(write, ls_event_from_payload(&draft, owned, error));
}

static bool differs(const json_t *one, const json_t *other, const char *key)
{
    return !json_equal(json_object_get(one, key), json_object_get(other, key));
}

static bool read_name(Change *change, const json_t *asked, GError **error)
{
    if (change->old && !json_object_get(asked, "name"))
        return true;
    g_autofree char *name = g_strstrip(ls_text_printable(ls_text_or(ls_json_text(asked, "name"), "")));
    g_autofree char *slug = ls_search_slug(name);
    if (!*slug || strlen(name) > LS_SEARCH_NAME_MAX_BYTES)
        return ls_fail(error, LS_ERROR_INVALID, "name: must be some words, of up to %d bytes",
                       LS_SEARCH_NAME_MAX_BYTES);
    const json_t *holder = ls_searches_by_name(change->before, name);
    if (holder && holder != change->old && g_str_equal(ls_json_text(holder, "slug"), slug))
        return ls_fail(error, LS_ERROR_CONFLICT, "name: there is a saved search called %s already",
                       ls_json_text(holder, "name"));
    if (change->old)
        json_object_set_new(json_object_get(change->search, "former_slugs"),
                            ls_json_text(change->old, "slug"), json_integer(G_MAXINT64));
    json_object_update_new(change->search, json_pack("{s:s, s:s}", "name", name, "slug", slug));
    return true;
}

static bool read_query(Change *change, const json_t *asked, GError **error)
{
    json_t *q = json_object_get(asked, "q");
    if (!q && change->old)
        return true;
    if (!json_is_string(q))
        return ls_fail(error, LS_ERROR_INVALID, "q: must be a search, or empty for everything");
    /* linkding's fields no longer say what it finds. */
    if (differs(asked, change->search, "q"))
        json_object_del(change->search, "bundle");
    json_object_set(change->search, "q", q);
    return true;
}

static bool read_parent(Change *change, const json_t *asked, GError **error)
{
    const json_t *given = json_object_get(asked, "parent_id");
    if (!given && change->old)
        return true;
    const char *reference = ls_text_or(json_string_value(given), NULL);
    const json_t *parent = reference ? ls_searches_find(change->before, reference, NULL) : NULL;
    if (reference ? !parent : given && !json_is_null(given) && !json_is_string(given))
        return ls_fail(error, LS_ERROR_INVALID, "parent_id: there is no such saved search");
    for (const json_t *above = parent; above;
         above = ls_searches_by_id(change->before, ls_json_text(above, "parent_id")))
        if (above == change->old)
            return ls_fail(error, LS_ERROR_INVALID, "parent_id: a search cannot be under itself");
    json_object_set_new(change->search, "parent_id", ls_json_from_text(ls_json_text(parent, "subject_id")));
    return true;
}

/* @search is NULL for a deletion. */
static bool check(const Change *change, LsDb *db, json_t *search, GError **error)
{
    g_autoptr(json_t) after = json_array();
    for (size_t i = 0; i < json_array_size(change->before); i++)
        if (json_array_get(change->before, i) != change->old)
            json_array_append(after, json_array_get(change->before, i));
    json_array_append(after, search);
    if (search && differs(search, change->old, "q")) {
        g_autoptr(LsTerm) term = ls_searches_parse(after, ls_json_text(search, "q"), error);
        /* That is how the app and the catalogue ask for it. */
        g_autofree char *itself = ls_search_term(search);
        g_autoptr(LsTerm) named = term ? ls_searches_parse(after, itself, error) : NULL;
        if (!named)
            return false;
    }
    g_autoptr(json_t) uses = ls_searches_load_uses(db, error);
    return uses && ls_searches_check_change(change->before, after, uses, error);
}

static bool move(LsWrite *write, const json_t *search, const char *parent_id, gint64 order, GError **error)
{
    return add_event(write, &ls_saved_search_moved, search,
                     json_pack("{s:s*, s:I}", "parent_id", parent_id, "position", (json_int_t)order), error);
}

/* Numbers @siblings from 0, with an event for each that this moves, but for @own. */
static bool line_up(LsWrite *write, const GPtrArray *siblings, const char *parent_id, json_t *own,
                    GError **error)
{
    for (guint i = 0; i < siblings->len; i++) {
        const json_t *sibling = siblings->pdata[i];
        if (sibling == own)
            json_object_set_new(own, "order", json_integer(i));
        else if ((ls_json_int(sibling, "order") != i ||
                  g_strcmp0(ls_json_text(sibling, "parent_id"), parent_id) != 0) &&
                 !move(write, sibling, parent_id, i, error))
            return false;
    }
    return true;
}

static bool place(Change *change, const json_t *position, GError **error)
{
    if (position && (!json_is_integer(position) || json_integer_value(position) < 0))
        return ls_fail(error, LS_ERROR_INVALID, "position: must be a whole number from 0");
    if (!position && change->old && !differs(change->search, change->old, "parent_id"))
        return true;
    const char *parent_id = ls_json_text(change->search, "parent_id");
    g_autoptr(GPtrArray) siblings = ls_searches_under(change->before, parent_id);
    g_ptr_array_remove(siblings, (json_t *)change->old);
    if (!position) {
        gint64 last = siblings->len > 0 ? ls_json_int(siblings->pdata[siblings->len - 1], "order") : -1;
        return json_object_set_new(change->search, "order", json_integer(MIN(last + 1, G_MAXINT32))) == 0;
    }
    g_ptr_array_insert(siblings, (int)MIN(json_integer_value(position), siblings->len), change->search);
    return line_up(change->write, siblings, parent_id, change->search, error);
}

/* A change that changes nothing is written too, so that every request has its event. */
static bool write_search(const Change *change, GError **error)
{
    const json_t *search = change->search;
    const char *parent_id = ls_json_text(search, "parent_id");
    json_t *bundle = json_object_get(search, "bundle");
    bool stays = !differs(search, change->old, "parent_id") && !differs(search, change->old, "order");
    if (!stays && !differs(search, change->old, "name") && !differs(search, change->old, "q") &&
        !differs(search, change->old, "bundle"))
        return move(change->write, search, parent_id, ls_json_int(search, "order"), error);
    return add_event(change->write, &ls_saved_search_defined, search,
                     json_pack("{s:s, s:s*, s:O, s:O*}", "q", ls_json_text(search, "q"), "parent_id",
                               parent_id, "position", json_object_get(search, "order"), "bundle",
                               json_object_size(bundle) > 0 ? bundle : NULL),
                     error);
}

static bool read_change(Change *change, LsDb *db, const char *reference, const json_t *asked, GError **error)
{
    return begin(change, db, reference, error) && read_name(change, asked, error) &&
           read_query(change, asked, error) && read_parent(change, asked, error) &&
           check(change, db, change->search, error) &&
           place(change, json_object_get(asked, "position"), error);
}

bool ls_command_set_search(LsWrite *write, LsDb *db, const char *reference, json_t *asked, GError **error)
{
    static const char *const keys[] = { "name", "q", "parent_id", "position", NULL };
    g_auto(Change) change = { write };
    return ls_asked_check_keys(asked, keys, error) && read_change(&change, db, reference, asked, error) &&
           write_search(&change, error);
}

bool ls_command_set_bundle(LsWrite *write, LsDb *db, const char *reference, json_t *asked, GError **error)
{
    g_auto(Change) change = { write };
    if (!read_change(&change, db, reference, asked, error))
        return false;
    json_object_set(change.search, "bundle", json_object_get(asked, "bundle"));
    json_object_set(change.search, "order", json_object_get(asked, "order"));
    return write_search(&change, error);
}

bool ls_command_delete_search(LsWrite *write, LsDb *db, const char *reference, GError **error)
{
    g_auto(Change) change = { write };
    if (!begin(&change, db, reference, error) || !check(&change, db, NULL, error) ||
        !add_event(write, &ls_saved_search_deleted, change.old, json_object(), error))
        return false;
    const char *parent_id = ls_json_text(change.old, "parent_id");
    g_autoptr(GPtrArray) siblings = ls_searches_under(change.before, parent_id);
    g_autoptr(GPtrArray) children = ls_searches_under(change.before, ls_json_text(change.old, "subject_id"));
    guint position = (guint)ls_json_int(change.old, "position");
    g_ptr_array_remove_index(siblings, position);
    for (guint i = 0; i < children->len; i++)
        g_ptr_array_insert(siblings, (int)(position + i), children->pdata[i]);
    return children->len == 0 || line_up(write, siblings, parent_id, NULL, error);
}

bool ls_command_key_search(LsWrite *write, LsDb *db, const char *reference, const char *key, GError **error)
{
    /* The repeat's event would be dropped, and its answer would hold an address that does not work. */
    if (key && ls_write_count_stored(write, db) > 0)
        return ls_fail(error, LS_ERROR_CONFLICT, "a feed's address is shown only once; ask for a new one");
    g_auto(Change) change = { write };
    return begin(&change, db, reference, error) &&
           add_event(write, &ls_saved_search_keyed, change.old,
                     json_pack("{s:s}", "key_sha256", key ? ls_digest(key, strlen(key)).text : ""), error);
}
