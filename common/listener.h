/* The socket under an HTTP server. */
#pragma once

#include <glib.h>

/* A socket that listens on HOST:PORT, or -1. */
int ls_listener_open(const char *listen, GError **error);
