#include "services/ingest/routes.h"

static bool owns(const char *path)
{
    return false;
}

const LsProtocol ls_mcp_protocol = { .owns = owns };
