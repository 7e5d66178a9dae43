#include "services/ingest/routes.h"

const LsRoute ls_day_routes[] = {
    { 0 },
};
