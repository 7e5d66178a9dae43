#include "services/ingest/routes.h"

const LsRoute ls_opml_routes[] = {
    { 0 },
};
