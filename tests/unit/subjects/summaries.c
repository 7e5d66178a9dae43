/* No type of event shows as a bare line in a trace. */
#include "common/event-summary.h"
#include "subjects/kind.h"
#include "tests/unit/common/fixture.h"

static bool has_telling_field(const ProtobufCMessageDescriptor *message)
{
    for (unsigned i = 0; i < message->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->fields[i];
        if (field->type != PROTOBUF_C_TYPE_BOOL && !g_str_has_suffix(field->name, "_id") &&
            !g_strv_contains((const char *const[]){ "base_event", "extra_json", NULL }, field->name))
            return true;
    }
    return false;
}

static void test_every_type(void)
{
    g_autoptr(GPtrArray) types = ls_declared_types();
    for (guint i = 0; i < types->len; i++) {
        const LsEventType *type = types->pdata[i];
        if (has_telling_field(type->descriptor))
            continue;
        g_autofree ProtobufCMessage *payload = g_malloc(type->descriptor->sizeof_message);
        protobuf_c_message_init(type->descriptor, payload);
        const LsEvent event = { .type = type, .message = payload, .extra_json = "" };
        g_autofree char *summary = type->describe ? ls_event_summary(&event) : NULL;
        if (!summary || !*summary)
            g_test_fail_printf("%s has no summary", type->name);
    }
}

static void test_own_fields_say_more(void)
{
    g_autoptr(LsEvent) event = event_from(
        "{'event_type':'backup.finished','subject_id':'backup:1','payload':{'file':'a.backup'}}", NULL);
    g_autofree char *summary = ls_event_summary(event);
    g_assert_cmpstr(summary, ==, "file: a.backup");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/summaries/every-type", test_every_type);
    g_test_add_func("/summaries/own-fields-say-more", test_own_fields_say_more);
    return g_test_run();
}
