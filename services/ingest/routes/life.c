#include "services/ingest/routes.h"

const LsRoute ls_life_routes[] = {
    { 0 },
};
