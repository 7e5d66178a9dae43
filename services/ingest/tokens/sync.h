/* Keeps a keyring up with both copies of the log, since either may be away, or empty and refilling. */
#pragma once

#include "common/stream.h"
#include "subjects/token/keyring.h"

/* Once in a process. */
void ls_token_sync_start(LsStream *stream, LsKeyring *kept);

/* Whether the stream has been read, and the ledger too unless PostgreSQL is away. Until then the keyring may
 * know a token but not its revocation. */
bool ls_token_sync_is_ready(void);

/* Until it has, the keyring lacks any revocation that the stream has lost, and its clock is not set. */
bool ls_token_sync_has_read_ledger(void);
