#include "services/ingest/routes.h"

const LsRoute ls_token_routes[] = {
    { 0 },
};
