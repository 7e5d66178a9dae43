/* Taking a backup a part at a time, as the command and the server both do. The records point into the
 * reader's bytes. */
#pragma once

#include "common/backup.h"
#include "common/id.h"
#include "common/json.h"

#define LS_BACKUP_PART_BYTES ((size_t)8 * 1024 * 1024)

LsEvent *ls_backup_event(const LsBackupRecord *record, GError **error);

/* For loading: an array of LsBackupRecord in which whatever revokes, hides or erases comes first, so that a
 * load that is under way, or broke off, shows nothing that the whole would not. The tokens come
 * along, lest the owner's be revoked without its successor. */
GArray *ls_backup_order(LsBackupReader reader, GError **error);

/* For judging: such arrays, of about LS_BACKUP_PART_BYTES. One holds all about a link, one all tokens, and
 * one all renames. */
GPtrArray *ls_backup_split(LsBackupReader reader, GError **error);

/* Gathers the effects of the parts in the object @effects, one for each kind and subject. Takes @effect. */
void ls_effects_add(json_t *effects, json_t *effect);
json_t *ls_effects_list(json_t *effects);

/* The same for the same @list of effects, in whatever order. */
LsDigest ls_effects_digest(const json_t *list);
