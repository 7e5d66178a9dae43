#pragma once

/* Goes on reading @socket for a moment after the server has closed it. Closing with an unread body resets
 * the connection, and a client that is still sending would never see why it was refused. */
void ls_linger(int socket);
