#include "files/s3-answer.h"

#include "common/clock.h"

static void begin_element(GMarkupParseContext *context, const char *name, const char **attributes,
                          const char **values, void *data, GError **error)
{
    LsS3Answer *answer = data;
    answer->is_listing |= g_str_equal(name, "ListBucketResult");
    if (g_str_equal(name, "Contents"))
        g_array_set_size(answer->objects, answer->objects->len + 1);
}

static void keep_first(char **slot, const char *text)
{
    if (!*slot && *text)
        *slot = g_strdup(text);
}

static void read_object(LsObject *object, const char *name, const char *text)
{
    if (g_str_equal(name, "Key"))
        keep_first((char **)&object->key, text);
    else if (g_str_equal(name, "Size"))
        object->size = g_ascii_strtoull(text, NULL, 10);
    else if (g_str_equal(name, "LastModified"))
        ls_time_parse(text, &object->written_at, NULL);
}

static void read_text(GMarkupParseContext *context, const char *bytes, gsize length, void *data,
                      GError **error)
{
    LsS3Answer *answer = data;
    const GSList *open = g_markup_parse_context_get_element_stack(context);
    if (!open || !open->next)
        return;
    const char *name = open->data;
    g_autofree char *text = g_strndup(bytes, length);
    if (g_str_equal(open->next->data, "Contents"))
        read_object(&g_array_index(answer->objects, LsObject, answer->objects->len - 1), name, text);
    else if (g_str_equal(name, "NextContinuationToken"))
        keep_first(&answer->next, text);
    else if (g_str_equal(name, "Code"))
        keep_first(&answer->code, text);
    else if (g_str_equal(name, "Message"))
        keep_first(&answer->message, text);
}

static void clear_object(void *object)
{
    g_free((char *)((LsObject *)object)->key);
}

bool ls_s3_answer_read(LsS3Answer *answer, const GString *xml)
{
    static const GMarkupParser parser = { .start_element = begin_element, .text = read_text };
    *answer = (LsS3Answer){ .objects = g_array_new(FALSE, TRUE, sizeof(LsObject)) };
    g_array_set_clear_func(answer->objects, clear_object);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, answer, NULL);
    bool whole = g_markup_parse_context_parse(context, xml->str, (gssize)xml->len, NULL) &&
                 g_markup_parse_context_end_parse(context, NULL);
    for (guint i = 0; whole && i < answer->objects->len; i++) {
        const LsObject *object = &g_array_index(answer->objects, LsObject, i);
        whole = object->key && object->written_at > 0;
    }
    return whole;
}

void ls_s3_answer_clear(LsS3Answer *answer)
{
    g_free(answer->code);
    g_free(answer->message);
    g_free(answer->next);
    g_clear_pointer(&answer->objects, g_array_unref);
}
