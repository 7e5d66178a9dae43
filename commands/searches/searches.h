/* Changing saved searches. A @reference is a subject id or a name. Each receipt has the "subject_id". */
#pragma once

#include "commands/write.h"

/* Makes one if @reference is NULL. @asked may have "name", "q", "parent_id" and "position". */
bool ls_command_set_search(LsWrite *write, LsDb *db, const char *reference, json_t *asked, GError **error);

/* The same for linkding's clients. @asked has "name", "q" and "bundle", and may have an "order". */
bool ls_command_set_bundle(LsWrite *write, LsDb *db, const char *reference, json_t *asked, GError **error);

/* Those under it take its place. */
bool ls_command_delete_search(LsWrite *write, LsDb *db, const char *reference, GError **error);

/* Gives its feed the secret @key in place of any other, or with NULL ends the feed. Only a hash is kept. */
bool ls_command_key_search(LsWrite *write, LsDb *db, const char *reference, const char *key, GError **error);
