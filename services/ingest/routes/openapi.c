#include "services/ingest/routes.h"

const LsRoute ls_openapi_routes[] = {
    { 0 },
};
