/* Naming places. */
#pragma once

#include "commands/write.h"

/* @asked has a "name", and may have "latitude", "longitude" and "radius". Without @subject_id it needs the
 * spot, and renames the place that is there already, unless a radius says that another is meant. */
bool ls_command_name_place(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error);

bool ls_command_unname_place(LsWrite *write, LsDb *db, const char *subject_id, GError **error);
