/* Where a request comes from, and how its sender sees us. Proxies are believed only if they are trusted. */
#pragma once

#include "services/ingest/request.h"

/* The scheme and host that links to this server begin with. */
char *ls_request_base_url(const LsRequest *request);

/* The same for links to the public page. */
char *ls_request_public_url(const LsRequest *request);

/* Counts a wrong token or code. False if its sender has sent too many of late. */
bool ls_peer_note_failure(const LsRequest *request);
