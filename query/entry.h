/* Entries: links as the user sees them, with the two maps that cross subjects applied. Links that proved to
 * be one page are one entry, and renamed tags go by their new names. docs/api.md lists an entry's keys. */
#pragma once

#include "common/db.h"
#include "common/json.h"

typedef enum {
    LS_DETAIL_ALONE, /* the card of one link, whatever it is merged with */
    LS_DETAIL_CARD,  /* what a list shows */
    LS_DETAIL_TEXT,  /* also the text and the annotations */
    LS_DETAIL_FULL,  /* also the reading copy and the pending work */
} LsDetail;

/* An array with the entry of each of @subject_ids that is a link, in their order. */
json_t *ls_entries_load(LsDb *db, const GPtrArray *subject_ids, LsDetail detail, GError **error);

/* The same, with each entry at the place of its id. Where there is none, the array has null, or has ended. */
json_t *ls_entries_load_each(LsDb *db, const GPtrArray *subject_ids, LsDetail detail, GError **error);

/* Fails with LS_ERROR_NOT_FOUND if there is no such link. */
json_t *ls_entry_load(LsDb *db, const char *subject_id, LsDetail detail, GError **error);

/* The ids of all the links in the entries of @subject_ids. */
char **ls_entries_members(LsDb *db, const GPtrArray *subject_ids, GError **error);

/* The same as rows, entry by entry and the first of each first. */
enum {
    LS_MEMBER_OF, /* the id that was asked for */
    LS_MEMBER_ID,
    LS_MEMBER_VISIBILITY,
    LS_MEMBER_TRASHED,
};
PGresult *ls_entries_member_rows(LsDb *db, const GPtrArray *subject_ids, GError **error);

/* Makes one entry of @cards, the oldest first: rows of sql/cards.sql, or the like. It reuses the first. */
json_t *ls_entry_merge(const json_t *cards, LsDetail detail);

/* The subject ids of the entries that the array @names has ids of, each once. All of them must exist. */
GPtrArray *ls_entries_named(LsDb *db, const json_t *names, GError **error);
