/* The types of the events about tokens and the sessions that are opened with them. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_token_created;
extern const LsEventType ls_token_revoked;
extern const LsEventType ls_session_opened;
