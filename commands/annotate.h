/* Quotes and notes on a link. */
#pragma once

#include "commands/write.h"

/* Adds an annotation, or replaces @subject_id if that is not NULL. @payload is that of an annotation.added.
 */
bool ls_command_annotate(LsWrite *write, LsDb *db, const char *subject_id, json_t *payload, GError **error);

bool ls_command_remove_annotation(LsWrite *write, LsDb *db, const char *subject_id, GError **error);
