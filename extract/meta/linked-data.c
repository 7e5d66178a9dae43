#include "extract/meta/linked-data.h"

#include "extract/html/entities.h"
#include "extract/text.h"

#include <jansson.h>
#include <string.h>

enum {
    MAX_THINGS = 200,
    MAX_NAMES = 8
};

/* By the end of the type's name, which covers its subtypes and its form as a URL. */
static const struct {
    const char *suffix;
    LsSubject subject;
} types[] = {
    { "DiscussionForumPosting", LS_SUBJECT_THREAD },
    { "QAPage", LS_SUBJECT_THREAD },
    { "Article", LS_SUBJECT_ARTICLE },
    { "BlogPosting", LS_SUBJECT_ARTICLE },
    { "Recipe", LS_SUBJECT_ARTICLE },
    { "Report", LS_SUBJECT_ARTICLE },
    { "Product", LS_SUBJECT_PRODUCT },
    { "ProductGroup", LS_SUBJECT_PRODUCT },
    { "CollectionPage", LS_SUBJECT_COLLECTION },
    { "SearchResultsPage", LS_SUBJECT_COLLECTION },
    { "ItemList", LS_SUBJECT_COLLECTION },
    { "WebPage", LS_SUBJECT_PAGE },
    { "ItemPage", LS_SUBJECT_PAGE },
};

/* Any JSON-LD value may be one thing or an array of them. */
static size_t count_values(const json_t *value)
{
    return json_is_array(value) ? json_array_size(value) : value != NULL;
}

static json_t *nth_value(json_t *value, size_t n)
{
    return json_is_array(value) ? json_array_get(value, n) : value;
}

static bool has_type(const json_t *thing, const char *suffix)
{
    json_t *type = json_object_get(thing, "@type");
    for (size_t i = 0; i < count_values(type); i++)
        if (json_is_string(nth_value(type, i)) &&
            g_str_has_suffix(json_string_value(nth_value(type, i)), suffix))
            return true;
    return false;
}

static LsSubject subject_of(const json_t *thing)
{
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (has_type(thing, types[i].suffix))
            return types[i].subject;
    return LS_SUBJECT_UNKNOWN;
}

static void add_things(json_t *things, json_t *value)
{
    for (size_t i = 0; i < count_values(value) && json_array_size(things) < MAX_THINGS; i++)
        if (json_is_object(nth_value(value, i)))
            json_array_append(things, nth_value(value, i));
}

/* Templates often leave raw line breaks inside strings, and a comment or CDATA around the whole. */
static json_t *load_script(const char *script)
{
    g_autofree char *flat = g_strdup(script);
    for (char *at = flat; (at = strpbrk(at, "\n\r\t"));)
        *at = ' ';
    const char *start = flat[strspn(flat, " ")] == '[' ? flat : strchr(flat, '{');
    return start ? json_loads(start, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, NULL) : NULL;
}

static json_t *load_things(const GPtrArray *scripts)
{
    json_t *things = json_array();
    for (guint i = 0; i < scripts->len; i++) {
        json_auto_t *value = load_script(scripts->pdata[i]);
        add_things(things, value);
    }
    for (size_t i = 0; i < json_array_size(things); i++) {
        add_things(things, json_object_get(json_array_get(things, i), "@graph"));
        add_things(things, json_object_get(json_array_get(things, i), "mainEntity"));
    }
    return things;
}

static char *line_of(const json_t *value)
{
    g_autofree char *decoded =
        json_is_string(value)
            ? ls_entities_decode((LsSpan){ json_string_value(value), json_string_length(value) })
            : NULL;
    return ls_text_line(decoded, LS_TEXT_LINE_BYTES);
}

/* A value is its own text, a thing that has it under @key, or the "@id" of such a thing. */
static char *text_of(const json_t *things, json_t *value, const char *key)
{
    if (!json_is_object(value))
        return line_of(value);
    json_t *text = json_object_get(value, key);
    for (size_t i = 0; !text && i < json_array_size(things); i++)
        if (json_equal(json_object_get(json_array_get(things, i), "@id"), json_object_get(value, "@id")))
            text = json_object_get(json_array_get(things, i), key);
    return line_of(nth_value(text, 0));
}

static char *property(const json_t *things, const json_t *thing, const char *name, const char *key)
{
    return text_of(things, nth_value(json_object_get(thing, name), 0), key);
}

static char *names_of(const json_t *things, const json_t *thing, const char *key)
{
    json_t *values = json_object_get(thing, key);
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count_values(values), MAX_NAMES); i++) {
        g_autofree char *name = text_of(things, nth_value(values, i), "name");
        if (name && !strstr(names->str, name))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
    }
    return g_string_free(names, names->len == 0);
}

static bool is_paywalled(const json_t *thing)
{
    const json_t *is_free = json_object_get(thing, "isAccessibleForFree");
    return json_is_false(is_free) ||
           (json_is_string(is_free) && g_ascii_strcasecmp(json_string_value(is_free), "false") == 0);
}

static void add_line(GPtrArray *lines, const json_t *value)
{
    const json_t *text = json_is_object(value) ? json_object_get(value, "text") : value;
    char *line = lines->len < MAX_THINGS ? line_of(text) : NULL;
    if (line)
        g_ptr_array_add(lines, line);
}

/* Steps may be grouped in sections. */
static GPtrArray *recipe_of(const json_t *thing)
{
    static const char *const keys[] = { "recipeIngredient", "recipeInstructions" };
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t key = 0; key < G_N_ELEMENTS(keys); key++) {
        json_t *values = json_object_get(thing, keys[key]);
        for (size_t i = 0; i < count_values(values); i++) {
            add_line(lines, nth_value(values, i));
            json_t *steps = json_object_get(nth_value(values, i), "itemListElement");
            for (size_t k = 0; k < count_values(steps); k++)
                add_line(lines, nth_value(steps, k));
        }
    }
    return lines;
}

LsLinkedData ls_linked_data_read(const GPtrArray *scripts)
{
    json_auto_t *things = load_things(scripts);
    LsLinkedData data = { 0 };
    const json_t *chosen = NULL, *site = NULL;
    for (size_t i = 0; i < json_array_size(things); i++) {
        const json_t *thing = json_array_get(things, i);
        LsSubject subject = subject_of(thing);
        if (subject > data.subject) {
            data.subject = subject;
            chosen = thing;
        }
        if (!data.recipe && has_type(thing, "Recipe"))
            data.recipe = recipe_of(thing);
        if (!site && has_type(thing, "WebSite"))
            site = thing;
        if (!data.video && has_type(thing, "VideoObject"))
            data.video = json_incref(json_array_get(things, i));
        data.paywalled |= is_paywalled(thing);
    }

    data.headline =
        property(things, chosen, json_object_get(chosen, "headline") ? "headline" : "name", "@value");
    data.author = names_of(things, chosen, "author");
    data.keywords = names_of(things, chosen, "keywords");
    data.section = names_of(things, chosen, "articleSection");
    data.video_author = names_of(things, data.video, "author");
    data.published = property(things, chosen, "datePublished", "@value");
    data.publisher = property(things, site, "name", "@value");
    if (!data.publisher)
        data.publisher = property(things, chosen, "publisher", "name");
    data.description = property(things, chosen, "description", "@value");
    data.image = property(things, chosen, "image", "url");
    data.body = g_strdup(json_string_value(json_object_get(chosen, "articleBody")));
    return data;
}

void ls_linked_data_clear(LsLinkedData *data)
{
    g_clear_pointer(&data->recipe, g_ptr_array_unref);
    g_free(data->headline);
    g_free(data->author);
    g_free(data->published);
    g_free(data->publisher);
    g_free(data->description);
    g_free(data->image);
    g_free(data->keywords);
    g_free(data->section);
    g_free(data->body);
    json_decref(data->video);
    g_free(data->video_author);
}
