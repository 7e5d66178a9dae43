#include "common/event-json.h"
#include "common/event-summary.h"
#include "common/text.h"

#define MAX_BYTES 160

static char *dump_payload(const LsEvent *event)
{
    g_autoptr(json_t) payload = ls_event_payload_json(event);
    return json_object_size(payload) > 0 ? ls_json_dump(payload) : g_strdup("");
}

char *ls_event_summary(const LsEvent *event)
{
    g_autofree char *whole = event->type->describe ? event->type->describe(event) : dump_payload(event);
    size_t length = ls_text_fit(whole, MAX_BYTES);
    return g_strdup_printf("%.*s%s", (int)length, whole, whole[length] ? "…" : "");
}

const char *ls_event_failure(const LsEvent *event)
{
    return event->type->failure ? event->type->failure(event) : NULL;
}
