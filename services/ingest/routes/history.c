#include "services/ingest/routes.h"

const LsRoute ls_history_routes[] = {
    { 0 },
};
