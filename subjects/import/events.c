#include "subjects/import/events.h"

#include "common/event-summary.h"
#include "subjects/kind.h"

LS_DESCRIBE_AS(describe_import_cancelled, "stopped the import")
LS_DESCRIBE_AS(describe_import_undone, "took the import back")
LS_DESCRIBE_AS(describe_import_matched, "an earlier import had brought this too")

const LsEventType ls_import_started = {
    LS_EVENT_TYPE("import.started", "import", import_started, OWNER),
    .always_declared = true,
};

const LsEventType ls_import_finished = {
    LS_EVENT_TYPE("import.finished", "import", import_finished, OWNER),
    .always_declared = true,
};

const LsEventType ls_import_cancelled = {
    LS_EVENT_TYPE("import.cancelled", "import", event, OWNER),
    .always_declared = true,
    .describe = describe_import_cancelled,
};

const LsEventType ls_import_undone = {
    LS_EVENT_TYPE("import.undone", "import", event, OWNER),
    .always_declared = true,
    .describe = describe_import_undone,
};

const LsEventType ls_import_matched = {
    LS_EVENT_TYPE("import.matched", NULL, import_matched, OWNER),
    .describe = describe_import_matched,
};

const LsKind ls_import_kind = {
    .subject = "import",
    .event_types = LS_EVENT_TYPES(&ls_import_started, &ls_import_finished, &ls_import_cancelled,
                                  &ls_import_undone, &ls_import_matched),
};
