/* Changing entries. An entry may be several links, and each gets the event. */
#pragma once

#include "services/ingest/write.h"

/* The payload of a link.edited for what a client asked of @entry. "tags" replaces all that show and
 * "user_tags" the user's own; @entry may be NULL if neither is there. */
json_t *ls_edit_payload(LsDb *db, const json_t *entry, json_t *changes, GError **error);

/* Adds an event for each member of @entry. @payload may be NULL. */
bool ls_edit_entry(LsWrite *write, const json_t *entry, const LsEventType *type, json_t *payload,
                   GError **error);

/* The same, where the user spoke of the member @named. */
bool ls_edit_entry_as(LsWrite *write, const json_t *entry, const char *named, const LsEventType *type,
                      json_t *payload, GError **error);

/* The same for the entries of @subject_ids, however many. It blocks, as ls_write_drain() does. */
bool ls_edit_entries(LsWrite *write, LsDb *db, const GPtrArray *subject_ids, const LsEventType *type,
                     json_t *payload, GError **error);

/* Those of the entries @subject_ids that are not in the trash yet, or not out of it. */
GPtrArray *ls_edit_select_moving(LsDb *db, const GPtrArray *subject_ids, bool to_trash, GError **error);
