#include "services/ingest/routes.h"

const LsRoute ls_export_routes[] = {
    { 0 },
};
