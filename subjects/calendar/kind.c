#include "subjects/kind.h"

const LsKind ls_appointment_kind = {
    .subject = "appointment",
    .event_types = (const LsEventType *const[]){ NULL },
};
