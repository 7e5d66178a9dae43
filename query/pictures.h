/* The pictures that are kept, and those that are not yet. */
#pragma once

#include "common/db.h"
#include "common/json.h"

/* An object from each address that has been kept, as a `src` of the reading_html or the image_url has it, to
 * one of the `files` of @entry, which must have LS_DETAIL_FULL. It covers every version. */
json_t *ls_entry_pictures(const json_t *entry);

/* The ids, in column 0, of the links whose pictures have never been sought. */
PGresult *ls_pictures_lacking(LsDb *db, GError **error);

/* What keeping theirs would come to: {"links", "pictures", "bytes"}. */
json_t *ls_pictures_estimate(LsDb *db, GError **error);
