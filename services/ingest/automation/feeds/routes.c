#include "services/ingest/routes.h"

const LsRoute ls_feed_routes[] = {
    { 0 },
};
