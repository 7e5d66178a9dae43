#include "common/programs.h"

#include <stddef.h>

const LsServiceProgram ls_service_programs[] = {
    { "materializer", .writes_database = true, .uses_files = true },
    { "ingest", .uses_files = true, .secrets = { "LIFESTREAM_TOKEN", "LIFESTREAM_OWNTRACKS_KEY" } },
    { "fetcher", .uses_files = true },
    { "enricher", .secrets = { "LIFESTREAM_LLM_KEY", "LIFESTREAM_EMBED_KEY" } },
    { "connector", .secrets = { "LIFESTREAM_HA_TOKEN", "LIFESTREAM_TODOIST_TOKEN", "LIFESTREAM_CALENDARS" },
      .wanted_by = { "LIFESTREAM_HA_URL", "LIFESTREAM_HA_TOKEN", "LIFESTREAM_TODOIST_TOKEN",
                     "LIFESTREAM_CALENDARS" } },
    { "searcher", .secrets = { "LIFESTREAM_EMBED_KEY" } },
    { "automator" },
    { NULL },
};
