#include "subjects/kind.h"

const LsKind ls_rule_kind = {
    .subject = "rule",
    .event_types = (const LsEventType *const[]){ NULL },
};
