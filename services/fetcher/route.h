/* How a request reaches its site, directly or through a proxy, with the address guard on either way. */
#pragma once

#include "common/http.h"
#include "services/fetcher/target.h"

typedef struct LsRoute LsRoute;

/* Takes @error, which is NULL if the transfer may start. */
typedef void (*LsRouteReady)(GError *error, void *data);

/* Reads the settings and the proxy variables. */
void ls_routes_init(void);

/* Sets @transfer's connection options for @target, and calls @ready later. Keep the route until the transfer
 * has ended. */
LsRoute *ls_route_new(CURL *transfer, const LsTarget *target, LsRouteReady ready, void *data);

/* Call it when the transfer has failed. False, with an LS_ERROR_FORBIDDEN, if that was the guard's doing. */
bool ls_route_was_permitted(const LsRoute *route, GError **error);

void ls_route_free(LsRoute *route);
