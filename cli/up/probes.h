/* One try at each server. The result says what was found; an error says what to fix, and holds no secret. */
#pragma once

#include <glib.h>

char *ls_probe_nats(const char *url, GError **error);
char *ls_probe_postgres(const char *url, GError **error);
char *ls_probe_http(const char *url, GError **error);
