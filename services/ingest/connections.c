#include "services/ingest/connections.h"

#include <sys/socket.h>

/* The rest are for the connections that have been shut down, and that the server has yet to close. */
#define NEARLY_FULL (LS_MAX_CONNECTIONS - 64)
/* Every client is a stranger until its headers are in, so there is always room for this many. */
#define STRANGERS_SHARE 256

typedef struct {
    GList link;    /* whose data is the member */
    GQueue *queue; /* NULL once it has been shut down */
    int socket;
} Member;

static void move(Member *member, GQueue *queue)
{
    if (member->queue)
        g_queue_unlink(member->queue, &member->link);
    member->queue = queue;
    if (queue)
        g_queue_push_tail_link(queue, &member->link);
}

static void make_room(LsConnections *connections)
{
    if (connections->strangers.length + connections->known.length < NEARLY_FULL)
        return;
    Member *oldest = g_queue_peek_head(
        connections->strangers.length >= STRANGERS_SHARE ? &connections->strangers : &connections->known);
    shutdown(oldest->socket, SHUT_RDWR);
    move(oldest, NULL);
}

void ls_connections_notify(void *connections, struct MHD_Connection *connection, void **slot,
                           enum MHD_ConnectionNotificationCode what)
{
    if (what == MHD_CONNECTION_NOTIFY_CLOSED) {
        move(*slot, NULL);
        g_clear_pointer(slot, g_free);
        return;
    }
    make_room(connections);
    Member *member = *slot = g_new0(Member, 1);
    member->link.data = member;
    member->socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    move(member, &((LsConnections *)connections)->strangers);
}

void ls_connections_note_token(LsConnections *connections, struct MHD_Connection *connection)
{
    Member *member = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (member->queue)
        move(member, &connections->known);
}
