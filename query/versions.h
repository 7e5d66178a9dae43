/* The versions of an entry: each different text that one of its links has had. A version goes by the id of
 * any content.fetched that has its text. */
#pragma once

#include "common/db.h"
#include "common/event.h"

typedef struct LsVersions LsVersions;

/* Fails with LS_ERROR_NOT_FOUND if there is no such link. */
LsVersions *ls_versions_load(LsDb *db, const char *subject_id, GError **error);

/* Those of the entry that has the version @id. */
LsVersions *ls_versions_load_around(LsDb *db, const char *id, GError **error);

void ls_versions_free(LsVersions *versions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsVersions, ls_versions_free)

/* {"items"}, the newest first. */
json_t *ls_versions_list(const LsVersions *versions);

/* One, with its texts. */
json_t *ls_versions_get(const LsVersions *versions, const char *id, GError **error);

/* For each link that has had the text of the version @id, the event that has it; borrowed from @versions. */
GPtrArray *ls_versions_holders(const LsVersions *versions, const char *id, GError **error);

/* A source of the version @id, or of what shows if that is NULL. @part counts from 1. */
const Ls__Source *ls_versions_source(const LsVersions *versions, const char *id, guint part, GError **error);
