#include "subjects/kind.h"

const LsKind ls_location_kind = {
    .subject = "location",
    .event_types = (const LsEventType *const[]){ NULL },
};

const LsKind ls_place_kind = {
    .subject = "place",
    .event_types = (const LsEventType *const[]){ NULL },
};
