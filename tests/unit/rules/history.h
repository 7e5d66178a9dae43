/* One link's history, written as a line for each event: who made it, its type and its payload. */
#pragma once

#include "common/id.h"
#include "subjects/link/link.h"
#include "tests/unit/common/fixture.h"

#define URL "'url':'https://example.com/article'"

typedef enum {
    USER,
    IMPORT,
    AGENT,   /* after the first event */
    RULE,    /* after the event .cause */
    APPLIED, /* a rule that the user applied to the library */
    UNDO,    /* of the event .cause */
} Maker;

typedef struct {
    Maker maker;
    const char *type;
    const char *payload;
    guint cause;
} Line;

static inline void add_line(GPtrArray *events, const Line *line)
{
    static const char *const sources[] = { "owner",           "import", "agent:test",
                                           "agent:automator", "owner",  "owner" };
    g_autoptr(json_t) payload = json_from(line->payload ? line->payload : "{}");
    LsDraft draft = { ls_event_type_find(line->type), .subject = "link",
                      .subject_id = "link:632538290468e7a3", .source = sources[line->maker],
                      .lane = line->maker == IMPORT };
    const LsEvent *cause = events->len > 0 ? events->pdata[line->cause] : NULL;
    if (cause && (line->maker == AGENT || line->maker == RULE)) {
        draft.correlation_id = cause->correlation_id;
        draft.causation_id = cause->id;
    }
    if (line->maker == RULE || line->maker == APPLIED)
        json_object_set_new(payload, "rule_id", json_string("rule:one"));
    if (cause && line->maker == UNDO)
        json_object_set_new(payload, g_str_has_prefix(line->type, "link.") ? "import_id" : "change_id",
                            json_string(cause->correlation_id));
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(events, ls_event_from_payload(&draft, payload, &error));
    g_assert_no_error(error);
}

/* @lines end with one that has no type. */
static inline GPtrArray *history_of(const Line *lines)
{
    GPtrArray *events = ls_events_new();
    for (const Line *line = lines; line->type; line++)
        add_line(events, line);
    return events;
}

/* clang-format off */
#define SAVE(more) { USER, "link.added", "{" URL more "}" }
#define IMPORTED(more) { IMPORT, "link.added", "{" URL more "}" }
#define EDIT(payload) { USER, "link.edited", "{" payload "}" }
#define FETCHED(text) { AGENT, "content.fetched", "{'outcome':'ok','text_content':'" text "'}" }
#define RULED(cause, payload) { RULE, "link.edited", "{" payload "}", cause }
#define APPLY(payload) { APPLIED, "link.edited", "{" payload "}" }
#define UNDONE(cause) { UNDO, "change.undone", NULL, cause }
#define IMPORT_UNDONE(cause) { UNDO, "link.import_undone", NULL, cause }
/* clang-format on */
