#include "services/ingest/routes.h"

const LsRoute ls_listen_routes[] = {
    { 0 },
};

static bool owns(const char *path)
{
    return false;
}

const LsProtocol ls_listenbrainz_protocol = { .owns = owns };
