#include "subjects/kind.h"

const LsKind ls_webhook_kind = {
    .subject = "webhook",
    .event_types = (const LsEventType *const[]){ NULL },
};
