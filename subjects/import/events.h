/* The types of an import's own events. */
#pragma once

#include "common/event.h"

extern const LsEventType ls_import_started;
extern const LsEventType ls_import_finished;
extern const LsEventType ls_import_cancelled;
extern const LsEventType ls_import_undone;
extern const LsEventType ls_import_matched;

#define LS_IMPORT_PREFIX "import:"

/* The source of what an import writes itself, as opposed to what agents make of it. */
#define LS_IMPORT_SOURCE "import"

/* The source_context of a link that an import read from our own JSON Lines. */
#define LS_OWN_EXPORT_FORMAT "lifestream"
