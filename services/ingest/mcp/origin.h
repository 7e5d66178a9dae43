/* Which web pages may speak the protocol. */
#pragma once

#include <stdbool.h>

/* Whether a request with the headers @origin and @host comes from no page, or from one of ours. Any of the
 * three may be NULL. */
bool ls_origin_is_ours(const char *origin, const char *host, const char *external_url);
