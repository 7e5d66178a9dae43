#include "services/ingest/routes.h"

const LsRoute ls_calendar_routes[] = {
    { 0 },
};
