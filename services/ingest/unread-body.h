/* Refusing a request whose body is still on its way. */
#pragma once

/* Goes on reading @socket for a moment after the server has closed it. Closing with an unread body resets
 * the connection, and a client that is still sending would never see why it was refused. */
void ls_discard_unread_body(int socket);
