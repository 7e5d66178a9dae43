/* The messages of the OwnTracks apps. */
#pragma once

#include "common/event.h"

bool ls_owntracks_is(const json_t *message, const char *type);

/* The event of a message of the type "location". @device is what the request calls its sender, or NULL. An
 * error quotes nothing of the message. */
LsEvent *ls_owntracks_event(const json_t *message, const char *device, const LsDraft *draft, GError **error);
