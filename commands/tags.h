/* Changing the vocabulary. */
#pragma once

#include "commands/write.h"

/* With a slug after it, the subject id of a tag that was created or deleted. */
#define LS_TAG_PREFIX "tag:"

/* @payload is that of a tag.renamed. */
bool ls_command_rename_tag(LsWrite *write, LsDb *db, json_t *payload, GError **error);

/* Undoes the rename @event_id, or else the last rename or deletion of the tag @from, or else the last of all.
 */
bool ls_command_undo_tag_change(LsWrite *write, LsDb *db, const char *event_id, const char *from,
                                GError **error);

/* Makes a tag ahead of any link that has it. */
bool ls_command_create_tag(LsWrite *write, const char *name, GError **error);

/* Takes it off every link too, and keeps machines from giving it until the user has it again. */
bool ls_command_delete_tag(LsWrite *write, LsDb *db, const char *name, GError **error);

/* The same, but a name that no link has is refused. The receipt gets its "name" and "links". */
bool ls_command_delete_used_tag(LsWrite *write, LsDb *db, const char *name, GError **error);
