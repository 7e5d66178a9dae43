/* Changing entries. An entry may be several links, and each gets the event. */
#pragma once

#include "commands/write.h"

/* Edits, trashes, restores or splits the entry of @subject_id, or notes the place in it, as @type says.
 * @changes is the payload, if the type has one. In an edit, "tags" replaces all that show and "user_tags" the
 * user's own. */
bool ls_command_change_link(LsWrite *write, LsDb *db, const char *subject_id, const LsEventType *type,
                            json_t *changes, GError **error);

/* The same for an @entry that is loaded already. */
bool ls_command_change_entry(LsWrite *write, const json_t *entry, const LsEventType *type, json_t *changes,
                             GError **error);

/* For commands */

/* The payload of a link.edited for @changes. @entry may be NULL unless they replace its tags. */
json_t *ls_edit_payload(const json_t *entry, json_t *changes, GError **error);

/* Adds an event for each member of the entries @subject_ids, however many. @payload may be NULL. */
bool ls_edit_entries(LsWrite *write, LsDb *db, const GPtrArray *subject_ids, const LsEventType *type,
                     json_t *payload, GError **error);

/* Those of the entries @subject_ids that are not in the trash yet, or not out of it. */
GPtrArray *ls_edit_select_moving(LsDb *db, const GPtrArray *subject_ids, bool to_trash, GError **error);
