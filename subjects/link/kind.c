#include "common/text.h"
#include "common/url.h"
#include "subjects/link/findings.h"
#include "subjects/link/id.h"
#include "subjects/link/internal.h"
#include "subjects/link/numbers.h"
#include "subjects/link/pictures.h"

/* A longer name is no host, and would not fit in an index. */
#define MAX_HOST_BYTES 255

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    return ls_link_fold_renamed(events, renames);
}

static bool is_active(const void *state)
{
    const LsLink *link = state;
    return link->url && !link->trashed;
}

/* All but the pages that do not count. Those that do are in the same order. */
static GPtrArray *heeded(const void *state)
{
    const LsLink *link = state;
    GPtrArray *events = g_ptr_array_sized_new(link->events->len);
    for (guint i = 0, fetch = 0; i < link->events->len; i++) {
        LsEvent *event = link->events->pdata[i];
        bool counts = fetch < link->fetches->len && link->fetches->pdata[fetch] == event;
        fetch += counts;
        if (counts || event->type != &ls_content_fetched)
            g_ptr_array_add(events, event);
    }
    return events;
}

char *ls_link_host(const void *link)
{
    char *host = ls_url_host(((const LsLink *)link)->url_norm);
    host[ls_text_fit(host, MAX_HOST_BYTES)] = '\0';
    return host;
}

LsWork ls_link_fetch_work(const void *link)
{
    return ((const LsLink *)link)->work[LS_WORK_FETCH];
}

LsWork ls_link_enrich_work(const void *link)
{
    return ((const LsLink *)link)->work[LS_WORK_ENRICH];
}

LsWork ls_link_model_work(const void *link)
{
    return ((const LsLink *)link)->work[LS_WORK_MODEL];
}

const LsKind ls_link_kind = {
    .subject = "link",
    .event_types = LS_EVENT_TYPES(&ls_link_added, &ls_link_written, &ls_link_uploaded, &ls_link_edited,
                                  &ls_link_trashed, &ls_link_restored, &ls_link_split, &ls_link_progressed,
                                  &ls_link_import_cancelled, &ls_link_import_undone, &ls_fetch_requested,
                                  &ls_content_fetched, &ls_extraction_requested, &ls_extraction_completed,
                                  &ls_version_restored, &ls_link_checked, &ls_enrichment_requested,
                                  &ls_enrichment_completed, &ls_embedding_computed, &ls_pictures_requested,
                                  &ls_pictures_kept, &ls_findings_reported),
    .check_id = ls_check_link_id,
    .fold = fold,
    .free = (GDestroyNotify)ls_link_free,
    .project = ls_link_project,
    .tables = LS_TABLES("links", "link_content", "link_metadata", "shared_links", "former_saves",
                        "link_pictures", "link_findings"),
    .is_active = is_active,
    .found_as = "link",
    .searchable = ls_link_searchable,
    .after_storing = ls_numbers_assign,
    .after_erasing = ls_numbers_release,
    .heeded = heeded,
};
