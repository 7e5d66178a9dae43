#include "services/ingest/routes.h"

const LsRoute ls_linkding_routes[] = {
    { 0 },
};
