/* The child's side of a pool: it confines itself, and answers on stdout what its parent sends on stdin. */
#pragma once

#include <glib.h>

/* A zero byte follows @document. */
typedef GBytes *(*LsServeFunc)(GBytes *description, GBytes *document);

/* Returns only if no pool started the program, with an exit status, having printed @usage. */
int ls_serve(int argc, const char *usage, LsServeFunc answer_to);
