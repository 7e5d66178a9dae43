#include "services/ingest/routes.h"

const LsRoute ls_saved_search_routes[] = {
    { 0 },
};
