#include "subjects/check/check.h"
#include "subjects/link/link.h"
#include "subjects/link/pictures.h"
#include "subjects/link/saves.h"
#include "subjects/task.h"

/* A request follows every such upload, but a crash may come between the two. */
static bool uploads_text(const LsEvent *event)
{
    return event->type == &ls_link_uploaded && ls_upload_may_hold_text(LS_PAYLOAD(LinkUploaded, event)->file);
}

const LsTask ls_tasks[] = {
    { "fetch", "link", "fetcher", &ls_link_added, &ls_content_fetched, .request = &ls_fetch_requested,
      .select_for_redo = "subjects/link/sql/select-for-redo", .queue = ls_link_host,
      .work = ls_link_fetch_work },
    { "enrich", "link", "enricher", &ls_content_fetched, &ls_enrichment_completed,
      .request = &ls_enrichment_requested, .select_for_redo = "subjects/link/sql/select-for-redo",
      .reads_long_fields = true, .work = ls_link_enrich_work },
    /* Replaces a stand-in enrichment with the model's. */
    { "model", "link", "enricher-model", &ls_enrichment_completed, &ls_enrichment_completed,
      .reads_long_fields = true, .work = ls_link_model_work },
    { "pictures", "link", "fetcher-pictures", &ls_content_fetched, &ls_pictures_kept,
      .request = &ls_pictures_requested, .select_for_redo = "subjects/link/sql/select-for-pictures",
      .reads_long_fields = true, .setting = "LIFESTREAM_PICTURES", .queue = ls_link_host,
      .work = ls_link_pictures_work },
    { "extract", "link", "fetcher-extract", &ls_extraction_requested, &ls_extraction_completed,
      .is_called_for = uploads_text, .request = &ls_extraction_requested,
      .select_for_redo = "subjects/link/sql/select-for-redo",
      .needs = { "without_source", "subjects/link/sql/select-with-source" } },
    { "check", "link.check", "fetcher-check", &ls_check_requested, &ls_check_progressed,
      .queue = ls_check_queue, .work = ls_check_work },
    { NULL },
};
