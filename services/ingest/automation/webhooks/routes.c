#include "services/ingest/routes.h"

const LsRoute ls_webhook_routes[] = {
    { 0 },
};
