#include "subjects/kind.h"

const LsKind ls_listen_kind = {
    .subject = "music",
    .event_types = (const LsEventType *const[]){ NULL },
};
