#include "services/ingest/routes.h"

const LsRoute ls_place_routes[] = {
    { 0 },
};

static bool owns(const char *path)
{
    return false;
}

const LsProtocol ls_owntracks_protocol = { .owns = owns };
