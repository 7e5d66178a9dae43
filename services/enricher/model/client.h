/* Asks the configured model about one page, finding out on the way what its server accepts.
 * Everything happens on the main loop. */
#pragma once

#include "services/enricher/model/reply.h"

/* It may take what it wants out of @reply. */
typedef void (*LsReplied)(LsReply *reply, void *data);

/* Calls @replied later. @tags are the library's, to offer.
 * With @doubts_page, a server that breaks is tried on a trivial page. If it manages that one, and breaks
 * on this one again, the page is to blame and the reply is a bad answer. */
void ls_client_ask(const char *excerpt, GPtrArray *tags, bool doubts_page, LsReplied replied, void *data);

/* Asks about the trivial page and waits: a service's check. */
char *ls_client_check(GError **error);
