#include "services/ingest/routes.h"

const LsRoute ls_import_routes[] = {
    { 0 },
};
