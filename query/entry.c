#include "query/entry.h"

#include "common/config.h"
#include "common/error.h"
#include "common/text.h"
#include "query/note.h"
#include "subjects/link/fields.h"
#include "subjects/tags/slug.h"

#include <string.h>

static int rank_findings(const json_t *card)
{
    const char *status = ls_json_text(card, "status");
    int progress = g_str_equal(status, "enriched") ? 2 : g_str_equal(status, "fetched");
    return progress + 3 * ls_json_flag(card, "supplied");
}

static int rank_visibility(const json_t *card)
{
    const char *visibility = ls_json_text(card, "visibility");
    return g_str_equal(visibility, "public") ? 2 : g_str_equal(visibility, "unlisted");
}

static void copy_key(json_t *entry, const json_t *card, const char *key)
{
    json_t *value = json_object_get(card, key);
    if (value)
        json_object_set_nocheck(entry, key, value);
}

static void merge_paragraphs(json_t *entry, const json_t *card, const char *key)
{
    const char *text = ls_json_text(entry, key);
    const char *other = ls_json_text(card, key);
    if (!ls_note_is_in(text, other))
        json_object_set_new(entry, key, json_sprintf("%s%s%s", text, *text ? "\n\n" : "", other));
}

static bool is_later(const json_t *card, const json_t *entry, const char *key)
{
    return g_strcmp0(ls_json_text(card, key), ls_json_text(entry, key)) > 0;
}

/* What the user restored last outranks all else. */
static bool has_better_page(const json_t *card, const json_t *entry)
{
    if (is_later(card, entry, "restored_at"))
        return true;
    return !ls_json_text(entry, "restored_at") && rank_findings(card) > rank_findings(entry);
}

/* Whether the @field of @card takes the place of that of @entry. */
static bool prevails(const json_t *card, const json_t *entry, const LsLinkField *field)
{
    switch (field->merge) {
    case LS_MERGE_FIRST_GIVEN:
        return ls_is_empty(ls_json_text(entry, field->key));
    case LS_MERGE_ANY:
        return ls_json_flag(card, field->key);
    case LS_MERGE_LATEST:
        return is_later(card, entry, field->key);
    case LS_MERGE_BEST_FOUND:
        return has_better_page(card, entry);
    case LS_MERGE_MOST_SHARED:
        return rank_visibility(card) > rank_visibility(entry);
    case LS_MERGE_LAST_READ:
        return is_later(card, entry, "place_at");
    default:
        return false;
    }
}

/* An agent may have seen the same page under each of its addresses. Its last word counts. */
static void merge_findings(json_t *kept, const json_t *others)
{
    size_t count = json_array_size(kept);
    for (size_t i = 0; i < json_array_size(others); i++) {
        json_t *other = json_array_get(others, i);
        size_t at = 0;
        while (at < count &&
               !g_str_equal(ls_json_text(json_array_get(kept, at), "agent"), ls_json_text(other, "agent")))
            at++;
        if (at == count)
            json_array_append(kept, other);
        else if (is_later(other, json_array_get(kept, at), "reported_at"))
            json_array_set(kept, at, other);
    }
}

static void merge_member(json_t *entry, const json_t *card)
{
    /* Fields decide for others, so none changes until all are chosen. */
    g_autoptr(json_t) taken = json_object();
    for (const LsLinkField *field = ls_link_fields; field->key; field++)
        if (field->merge == LS_MERGE_PARAGRAPHS)
            merge_paragraphs(entry, card, field->key);
        else if (prevails(card, entry, field))
            copy_key(taken, card, field->key);
    if (json_object_get(taken, "fetch_error"))
        copy_key(taken, card, "retry_at");
    json_object_update(entry, taken);

    if (!ls_is_empty(ls_json_text(entry, "user_title")))
        json_object_set(entry, "title", json_object_get(entry, "user_title"));
    json_array_extend(json_object_get(entry, "files"), json_object_get(card, "files"));
    json_array_extend(json_object_get(entry, "missed_pictures"), json_object_get(card, "missed_pictures"));
    json_array_extend(json_object_get(entry, "pending"), json_object_get(card, "pending"));
    json_array_extend(json_object_get(entry, "annotations"), json_object_get(card, "annotations"));
    merge_findings(json_object_get(entry, "findings"), json_object_get(card, "findings"));
}

/* A card's user_tags is a count: that many of its tags, from the first, are the user's. */
static void gather_tags(const json_t *cards, bool users, GHashTable *seen, json_t *tags)
{
    for (size_t i = 0; i < json_array_size(cards); i++) {
        const json_t *names = json_object_get(json_array_get(cards, i), "tags");
        size_t user_count =
            (size_t)json_integer_value(json_object_get(json_array_get(cards, i), "user_tags"));
        for (size_t j = users ? 0 : user_count; j < (users ? user_count : json_array_size(names)); j++)
            if (g_hash_table_add(seen, ls_tag_slug(json_string_value(json_array_get(names, j)))))
                json_array_append(tags, json_array_get(names, j));
    }
}

/* Without a setting that says how others reach us, it is only a path. */
static json_t *own_address(const char *base, const char *path, const char *name)
{
    base = ls_text_or(base, ls_text_or(ls_setting("LIFESTREAM_EXTERNAL_URL"), ""));
    return json_sprintf("%.*s%s%s", (int)strlen(base) - g_str_has_suffix(base, "/"), base, path, name);
}

static json_t *share_url(const char *key)
{
    return key ? own_address(ls_setting("LIFESTREAM_PUBLIC_URL"), LS_SHARED_PATH, key) : json_null();
}

/* What no table holds of a note or a file. */
static void complete_own(json_t *card, LsDetail detail)
{
    const char *kind = ls_json_text(card, "kind");
    if (g_str_equal(kind, "link"))
        return;
    json_object_set_new(card, "url", own_address(NULL, LS_READER_PATH, ls_json_text(card, "subject_id")));
    if (detail >= LS_DETAIL_FULL && g_str_equal(kind, "note")) {
        g_autofree char *html = ls_note_html(ls_json_text(card, "text_content"), ls_json_text(card, "title"));
        json_object_set_new(card, "reading_html", json_string(html));
    }
}

static void trim(json_t *entry, LsDetail detail)
{
    json_object_del(entry, "number");
    json_object_del(entry, "share_key");
    if (detail < LS_DETAIL_TEXT) {
        json_object_del(entry, "text_content");
        json_object_del(entry, "annotations");
        json_object_del(entry, "findings");
    }
    if (detail < LS_DETAIL_FULL) {
        json_object_del(entry, "reading_html");
        json_object_del(entry, "files");
        json_object_del(entry, "missed_pictures");
        json_object_del(entry, "pending");
    }
}

json_t *ls_entry_merge(const json_t *cards, LsDetail detail)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_t *user_tags = json_array();
    gather_tags(cards, true, seen, user_tags);
    json_t *tags = json_copy(user_tags);
    gather_tags(cards, false, seen, tags);

    json_t *entry = json_incref(json_array_get(cards, 0));
    complete_own(entry, detail);
    json_t *members = json_array();
    for (size_t i = 0; i < json_array_size(cards); i++) {
        const json_t *card = json_array_get(cards, i);
        json_array_append_new(members,
                              json_pack("{s:O, s:O, s:O}", "subject_id", json_object_get(card, "subject_id"),
                                        "url", json_object_get(card, "url"), "visibility",
                                        json_object_get(card, "visibility")));
        if (i > 0)
            merge_member(entry, card);
    }
    json_object_set_new_nocheck(entry, "tags", tags);
    json_object_set_new_nocheck(entry, "user_tags", user_tags);
    json_object_set_new_nocheck(entry, "members", members);
    json_object_set_new_nocheck(entry, "share_url", share_url(ls_json_text(entry, "share_key")));
    trim(entry, detail);
    return entry;
}

static json_t *load(LsDb *db, const GPtrArray *subject_ids, LsDetail detail, bool with_gaps, GError **error)
{
    g_autofree char *ids = ls_db_list(subject_ids);
    g_autoptr(PGresult) rows =
        ls_db_look_up(db, "query/sql/cards",
                      LS_PARAMS(ids, ls_db_flag(detail >= LS_DETAIL_CARD),
                                ls_db_flag(detail >= LS_DETAIL_TEXT), ls_db_flag(detail >= LS_DETAIL_FULL)),
                      error);
    if (!rows)
        return NULL;

    json_t *entries = json_array();
    g_autoptr(json_t) cards = json_array();
    for (int row = 0; row < PQntuples(rows); row++) {
        json_array_append_new(cards, ls_db_row_json(rows, row));
        if (row + 1 == PQntuples(rows) || ls_db_int(rows, row + 1, 0) != ls_db_int(rows, row, 0)) {
            while (with_gaps && (gint64)json_array_size(entries) + 1 < ls_db_int(rows, row, 0))
                json_array_append_new(entries, json_null());
            json_array_append_new(entries, ls_entry_merge(cards, detail));
            json_array_clear(cards);
        }
    }
    return entries;
}

json_t *ls_entries_load(LsDb *db, const GPtrArray *subject_ids, LsDetail detail, GError **error)
{
    return load(db, subject_ids, detail, false, error);
}

json_t *ls_entries_load_each(LsDb *db, const GPtrArray *subject_ids, LsDetail detail, GError **error)
{
    return load(db, subject_ids, detail, true, error);
}

json_t *ls_entry_load(LsDb *db, const char *subject_id, LsDetail detail, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, (char *)subject_id);
    g_autoptr(json_t) entries = ls_entries_load(db, ids, detail, error);
    if (entries && json_array_size(entries) == 0)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no link %s", subject_id);
    return json_incref(json_array_get(entries, 0));
}

PGresult *ls_entries_member_rows(LsDb *db, const GPtrArray *subject_ids, GError **error)
{
    g_autofree char *ids = ls_db_list(subject_ids);
    return ls_db_run(db, "query/sql/members", LS_PARAMS(ids), error);
}

char **ls_entries_members(LsDb *db, const GPtrArray *subject_ids, GError **error)
{
    g_autoptr(PGresult) rows = ls_entries_member_rows(db, subject_ids, error);
    char **members = rows ? g_new0(char *, (size_t)PQntuples(rows) + 1) : NULL;
    for (int row = 0; members && row < PQntuples(rows); row++)
        members[row] = g_strdup(ls_db_text(rows, row, LS_MEMBER_ID));
    return members;
}

GPtrArray *ls_entries_named(LsDb *db, const json_t *names, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *id = ls_text_or(json_string_value(json_array_get(names, i)), "without an id");
        g_autoptr(json_t) entry = ls_entry_load(db, id, LS_DETAIL_CARD, error);
        if (!entry)
            return NULL;
        if (g_hash_table_add(seen, g_strdup(ls_json_text(entry, "subject_id"))))
            g_ptr_array_add(ids, g_strdup(ls_json_text(entry, "subject_id")));
    }
    return g_steal_pointer(&ids);
}
