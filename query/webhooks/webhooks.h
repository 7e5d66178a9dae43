/* Webhooks, and how their receivers are doing. Nothing here has a secret. */
#pragma once

#include "common/db.h"

/* These two have the receivers' addresses, which are for the owner alone. */
json_t *ls_webhooks_list(LsDb *db, GError **error);
json_t *ls_webhooks_get(LsDb *db, const char *subject_id, GError **error);

/* The list without them. It is empty if the database does not answer. */
json_t *ls_webhooks_status(LsDb *db);
