#include "subjects/kind.h"

const LsKind ls_saved_search_kind = {
    .subject = "saved.search",
    .event_types = (const LsEventType *const[]){ NULL },
};
