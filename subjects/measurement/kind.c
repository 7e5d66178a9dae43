#include "subjects/kind.h"

const LsKind ls_measurement_kind = {
    .subject = "measurement",
    .event_types = (const LsEventType *const[]){ NULL },
};
