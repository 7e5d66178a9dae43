/* Entries as linkding's bookmarks. */
#pragma once

#include "services/ingest/request.h"

/* Keys that an entry lacks count as empty. */
json_t *ls_bookmarks_from_entries(LsDb *db, const json_t *entries, GError **error);
json_t *ls_bookmark_from_entry(LsDb *db, json_t *entry, GError **error);

/* What a bookmark shows as its description: the user's, else the page's, else the summary. */
const char *ls_bookmark_description(const json_t *entry);

/* The entry that the path's {id} names. One in the trash is not found, since linkding has none. */
json_t *ls_bookmark_entry_by_id(const LsRequest *request, GError **error);

/* Sets @entry if there is one for @subject_id, in the trash or not. */
bool ls_bookmark_find_entry(LsDb *db, const char *subject_id, json_t **entry, GError **error);

/* The subject id of @url. */
char *ls_bookmark_link_id(const char *url, GError **error);
