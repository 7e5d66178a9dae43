/* The sockets under the HTTP server. */
#pragma once

#include <glib.h>

/* A socket that listens on HOST:PORT, or -1. */
int ls_listener_open(const char *listen, GError **error);

/* Goes on reading @socket for a moment after the server has closed it. Closing with an unread body resets
 * the connection, and a client that is still sending would never see why it was refused. */
void ls_listener_linger(int socket);
