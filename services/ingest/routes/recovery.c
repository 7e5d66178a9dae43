#include "services/ingest/routes.h"

const LsRoute ls_recovery_routes[] = {
    { 0 },
};
