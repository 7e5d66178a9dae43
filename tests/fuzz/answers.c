/* What the APIs that we call answer: a model, embeddings, S3 and Home Assistant. */
#include "files/s3-answer.h"
#include "meaning/api.h"
#include "services/connector/home-assistant/readings.h"
#include "services/enricher/model/answer.h"
#include "services/enricher/model/reply.h"
#include "tests/fuzz/targets.h"

/* The same states stand for the present and for each sensor's history. */
static void read_as_states(const char *text)
{
    g_autoptr(json_t) states = ls_json_parse_answer(text, NULL);
    if (!json_is_array(states))
        return;
    g_autoptr(GString) complaints = g_string_new(NULL);
    g_autoptr(GPtrArray) sensors = ls_sensors_choose("*", states, complaints);
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    for (guint i = 0; i < sensors->len; i++)
        ls_readings_add(events, sensors->pdata[i], &(LsHistory){ states, states, states }, 0, G_MAXINT64);
    for (guint i = 0; i < events->len; i++)
        use_event(events->pdata[i]);
}

void fuzz_answer(const char *bytes, size_t length)
{
    int status = length % 2 ? 200 : 400;
    g_auto(LsReply) reply = ls_reply_read(status, bytes, "key");
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_autoptr(LsAnswer) answer = ls_answer_parse(text, NULL);

    g_autoptr(GPtrArray) vectors = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    ls_embed_api_read(status, bytes, 2, vectors, NULL);

    g_autoptr(GString) xml = g_string_new_len(bytes, (gssize)length);
    g_auto(LsS3Answer) listing = { 0 };
    ls_s3_answer_read(&listing, xml);

    read_as_states(text);
}
