#include "extract/html/preloaded.h"

#include "extract/html/entities.h"

#include <jansson.h>
#include <string.h>

enum {
    MAX_PRELOADED = 4 * 1024 * 1024
};

static const char *string_at(const json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

static GString *render_thread(const json_t *topic)
{
    const json_t *posts = json_object_get(json_object_get(topic, "post_stream"), "posts");
    if (json_array_size(posts) == 0)
        return NULL;
    g_autofree char *heading = g_markup_printf_escaped("<main><h1>%s</h1>", string_at(topic, "title"));
    GString *markup = g_string_new(heading);
    for (size_t i = 0; i < json_array_size(posts); i++) {
        const json_t *post = json_array_get(posts, i);
        g_autofree char *author = g_markup_escape_text(string_at(post, "username"), -1);
        g_autofree char *date = g_markup_escape_text(string_at(post, "created_at"), -1);
        g_string_append_printf(markup,
                               "<div class=post><div class=author>%s</div><time datetime=\"%s\"></time>"
                               "<div class=post-content itemprop=text>%s</div></div>",
                               author, date, string_at(post, "cooked"));
    }
    return g_string_append(markup, "</main>");
}

GString *ls_preloaded_thread(LsSpan preloaded)
{
    if (preloaded.length == 0 || preloaded.length > MAX_PRELOADED)
        return NULL;
    bool is_attribute = !memchr(preloaded.start, '"', preloaded.length);
    g_autofree char *text =
        is_attribute ? ls_entities_decode(preloaded) : g_strndup(preloaded.start, preloaded.length);
    json_auto_t *parts = json_loads(text, 0, NULL);

    /* Each part is JSON again, in a string. */
    const char *key;
    json_t *part;
    json_object_foreach (parts, key, part) {
        if (!g_str_has_prefix(key, "topic_") || !g_ascii_isdigit(key[strlen("topic_")]) ||
            !json_is_string(part))
            continue;
        json_auto_t *topic = json_loads(json_string_value(part), 0, NULL);
        return render_thread(topic);
    }
    return NULL;
}
