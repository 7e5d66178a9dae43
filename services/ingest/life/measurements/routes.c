#include "services/ingest/routes.h"

const LsRoute ls_measurement_routes[] = {
    { 0 },
};
