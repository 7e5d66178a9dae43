/* The types of a link's events. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_link_added;
extern const LsEventType ls_link_written;
extern const LsEventType ls_link_uploaded;
extern const LsEventType ls_link_edited;
extern const LsEventType ls_link_trashed;
extern const LsEventType ls_link_restored;
extern const LsEventType ls_link_split;
extern const LsEventType ls_link_progressed;
extern const LsEventType ls_link_import_cancelled;
extern const LsEventType ls_link_import_undone;
extern const LsEventType ls_fetch_requested;
extern const LsEventType ls_content_fetched;
extern const LsEventType ls_extraction_requested;
extern const LsEventType ls_extraction_completed;
extern const LsEventType ls_version_restored;
extern const LsEventType ls_link_checked;
extern const LsEventType ls_enrichment_requested;
extern const LsEventType ls_enrichment_completed;
extern const LsEventType ls_embedding_computed;

#define LS_MAX_TAGS 200 /* in one event */
bool ls_check_tags(const char *field, char *const *tags, size_t count, GError **error);

/* In the metadata of an event whose maker knew that visitors see a link's description. */
#define LS_SHARES_KEY "shares"
