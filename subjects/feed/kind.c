#include "subjects/kind.h"

const LsKind ls_feed_kind = {
    .subject = "feed",
    .event_types = (const LsEventType *const[]){ NULL },
};

const LsKind ls_feed_item_kind = {
    .subject = "feed.item",
    .event_types = (const LsEventType *const[]){ NULL },
};
