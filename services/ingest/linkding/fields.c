#include "services/ingest/linkding/fields.h"

#include "common/error.h"
#include "common/event.h"
#include "subjects/link/events.h"
#include "subjects/tags/slug.h"

#include <string.h>

#define FORM_BUFFER_BYTES 16384
#define MAX_FORM_FIELDS 1000

typedef struct {
    json_t *body;
    guint fields;
    char *key; /* of the value that is being read */
    GString *value;
} Form;

static void end_value(Form *form)
{
    if (!form->key)
        return;
    g_autofree char *text = g_utf8_make_valid(form->value->str, (gssize)form->value->len);
    if (!g_str_equal(form->key, "tag_names"))
        json_object_set_new(form->body, form->key, json_string(text));
    else if (json_object_get(form->body, form->key))
        json_array_append_new(json_object_get(form->body, form->key), json_string(text));
    else
        json_object_set_new(form->body, form->key, json_pack("[s]", text));
    g_clear_pointer(&form->key, g_free);
}

static enum MHD_Result on_piece(void *data, enum MHD_ValueKind kind, const char *key, const char *file_name,
                                const char *content_type, const char *encoding, const char *bytes,
                                uint64_t offset, size_t length)
{
    Form *form = data;
    if (offset == 0) {
        end_value(form);
        form->key = g_strdup(key);
        form->fields++;
        g_string_truncate(form->value, 0);
    }
    g_string_append_len(form->value, bytes, (gssize)length);
    return form->fields <= MAX_FORM_FIELDS ? MHD_YES : MHD_NO;
}

json_t *ls_linkding_body(const LsRequest *request, GError **error)
{
    if (request->body->len == 0)
        return json_object();
    g_autoptr(json_t) body = json_object();
    g_autoptr(GString) value = g_string_new(NULL);
    Form form = { .body = body, .value = value };
    struct MHD_PostProcessor *processor =
        MHD_create_post_processor(request->connection, FORM_BUFFER_BYTES, on_piece, &form);
    if (!processor)
        return ls_request_object(request, error);

    bool read = MHD_post_process(processor, request->body->str, request->body->len) == MHD_YES;
    read = MHD_destroy_post_processor(processor) == MHD_YES && read;
    end_value(&form);
    if (read)
        return g_steal_pointer(&body);
    ls_fail(error, LS_ERROR_INVALID, "the form is malformed, or has more than %d fields", MAX_FORM_FIELDS);
    return NULL;
}

char *ls_linkding_tag_name(const char *name)
{
    char *dashed = g_strstrip(g_strdup(name));
    char *end = dashed;
    for (const char *c = dashed; *c; c++)
        if (!g_ascii_isspace(c[0]) || !g_ascii_isspace(c[1]))
            *end++ = g_ascii_isspace(*c) ? '-' : *c;
    *end = '\0';
    return dashed;
}

/* Each of these gives NULL for a value that will not do. */

static json_t *read_text(json_t *value)
{
    g_autofree char *text = json_is_string(value) ? g_strdup(json_string_value(value)) : NULL;
    return text ? json_string(g_strstrip(text)) : NULL;
}

static json_t *read_boolean(json_t *value)
{
    static const char *const yes[] = { "true", "t", "yes", "y", "on", "1", NULL };
    static const char *const no[] = { "false", "f", "no", "n", "off", "0", "", NULL };
    g_autofree char *word =
        json_is_string(value) ? g_ascii_strdown(json_string_value(value), -1) : ls_json_dump(value);
    return g_strv_contains(yes, word) ? json_true() : g_strv_contains(no, word) ? json_false() : NULL;
}

static json_t *read_time(json_t *value)
{
    gint64 time;
    return json_is_string(value) && ls_time_parse(json_string_value(value), &time, NULL)
               ? ls_json_from_time(time)
               : NULL;
}

static bool add_tag_names(json_t *names, GHashTable *slugs, const char *joined)
{
    g_auto(GStrv) parts = g_strsplit(joined, ",", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *name = ls_linkding_tag_name(*part);
        if (strlen(name) > LS_TAG_MAX_BYTES)
            return false;
        g_autofree char *slug = ls_tag_slug(name);
        if (*slug && g_hash_table_add(slugs, g_steal_pointer(&slug)))
            json_array_append_new(names, json_string(name));
    }
    return json_array_size(names) <= LS_MAX_TAGS;
}

static json_t *read_tag_names(json_t *value)
{
    g_autoptr(json_t) names = json_array();
    g_autoptr(GHashTable) slugs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const char *joined = json_string_value(json_array_get(value, i));
        if (!joined || !add_tag_names(names, slugs, joined))
            return NULL;
    }
    return json_is_array(value) ? g_steal_pointer(&names) : NULL;
}

static const struct {
    const char *name;
    json_t *(*read)(json_t *value);
    const char *expected;
} writable[] = {
    { "url", read_text, "a string" },
    { "title", read_text, "a string" },
    { "description", read_text, "a string" },
    { "notes", read_text, "a string" },
    { "is_archived", read_boolean, "true or false" },
    { "unread", read_boolean, "true or false" },
    { "shared", read_boolean, "true or false" },
    { "date_added", read_time, "an ISO 8601 time" },
    { "tag_names", read_tag_names,
      "a list of up to " G_STRINGIFY(LS_MAX_TAGS) " names of up to " G_STRINGIFY(LS_TAG_MAX_BYTES) " bytes" },
};

json_t *ls_linkding_fields(const LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_linkding_body(request, error);
    g_autoptr(json_t) fields = body ? json_object() : NULL;
    for (size_t i = 0; body && i < G_N_ELEMENTS(writable); i++) {
        json_t *given = json_object_get(body, writable[i].name);
        if (!given || json_is_null(given))
            continue;
        json_t *value = writable[i].read(given);
        if (!value) {
            ls_fail(error, LS_ERROR_INVALID, "%s: must be %s", writable[i].name, writable[i].expected);
            return NULL;
        }
        json_object_set_new(fields, writable[i].name, value);
    }
    return g_steal_pointer(&fields);
}
