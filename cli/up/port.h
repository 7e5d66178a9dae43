/* Finding TCP ports for the children to listen on. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Returns @listen, which is HOST:PORT, if it is free. For port 0 it picks a free one. */
char *ls_listen_resolve(const char *listen, GError **error);

/* The URL by which this machine reaches a server on @listen. */
char *ls_listen_url(const char *listen);

/* A free port on 127.0.0.1: the one in @dir/port, unless somebody else has taken it. 0 on failure. */
guint16 ls_port_keep(const char *dir, GError **error);

/* Whether something listens on 127.0.0.1:@port. */
bool ls_port_answers(guint16 port);
