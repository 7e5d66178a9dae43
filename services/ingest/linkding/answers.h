/* The bookmark that answers a write, whose request has the link's subject id as its argument. Requests that
 * are ready together share their statements, which take far longer to start than to find one more link. */
#pragma once

#include "services/ingest/workers.h"

/* As ls_entries_load_each(), for the links of @askers. */
json_t *ls_linkding_entries_of(const LsAsker *askers, guint count, LsDb *db, GError **error);

/* Needs the request's database. False if @entry is NULL. */
bool ls_linkding_reply_entry(LsRequest *request, json_t *entry, GError **error);

/* For ls_request_commit_and_hand_on(). The second waits a little for the title of a link that has none. */
bool ls_linkding_answer_changed(LsRequest *request, GError **error);
bool ls_linkding_answer_saved(LsRequest *request, GError **error);
