#include "services/ingest/routes.h"

const LsRoute ls_rule_routes[] = {
    { 0 },
};
