/* lifestream decode and encode */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/print.h"
#include "common/event-json.h"

#include <stdio.h>

/* The largest payload that a NATS server can be set to take. */
#define MAX_EVENT_BYTES ((size_t)64 * 1024 * 1024)

int ls_verb_decode(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) bytes = ls_input_read(LS_STANDARD_INPUT, MAX_EVENT_BYTES, &error);
    g_autoptr(LsEvent) event = bytes ? ls_event_parse(bytes->str, bytes->len, LS_LANE_LIVE, 0, &error) : NULL;
    if (!event)
        return ls_command_fail(error);

    /* Where the producer left a time out, only the stream knows it. */
    g_autoptr(json_t) object = ls_event_to_json(event);
    if (event->received_at == 0)
        json_object_set_new(object, "received_at", json_null());
    if (event->received_at == 0 && !event->envelope->timestamp)
        json_object_set_new(object, "occurred_at", json_null());
    ls_print_json(object);
    return LS_EXIT_OK;
}

int ls_verb_encode(int argc, char **argv)
{
    ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = ls_input_read(LS_STANDARD_INPUT, MAX_EVENT_BYTES, &error);
    g_autoptr(json_t) object = text ? ls_json_parse(text->str, text->len, NULL, &error) : NULL;
    g_autoptr(LsEvent) event =
        object ? ls_event_from_json(object, &(LsDraft){ .source = "cli" }, &error) : NULL;
    if (!event)
        return ls_command_fail(error);
    fwrite(event->bytes, 1, event->length, stdout);
    return LS_EXIT_OK;
}
