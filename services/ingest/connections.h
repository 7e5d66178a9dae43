/* Keeps room on a listener for the next client, however slowly the others send or read. A deadline would not:
 * whoever holds the connections need only open them again. It is for the listener's own thread. */
#pragma once

#include <glib.h>
#include <microhttpd.h>

#define LS_MAX_CONNECTIONS 2048

typedef struct {
    GQueue strangers; /* the connections that have shown no token, the oldest first */
    GQueue known;     /* the others, by when their last request began */
} LsConnections;

/* For MHD_OPTION_NOTIFY_CONNECTION, with an LsConnections that starts as zeros. */
void ls_connections_notify(void *connections, struct MHD_Connection *connection, void **slot,
                           enum MHD_ConnectionNotificationCode what);

/* A request with a valid token has begun on @connection. */
void ls_connections_note_token(LsConnections *connections, struct MHD_Connection *connection);
