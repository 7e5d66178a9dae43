/* learn-tags: the learner alone. It reads lines of JSON: {"id", "title", "description", "text"} makes a page
 * known, and {"library": {id: [tag]}, "ask": [id]} is answered with {id: [tag]} and the processor time. A
 * page is embedded by the model in LIFESTREAM_MODEL_DIR if there is one, and otherwise goes by its words. */
#include "common/config.h"
#include "common/json.h"
#include "common/text.h"
#include "meaning/embedder.h"
#include "services/enricher/tags/lessons.h"
#include "services/enricher/tags/word-vector.h"

#include <math.h>
#include <time.h>

static LsEmbedder *embedder;

static GBytes *embed(const char *text, void *unused)
{
    g_autoptr(GPtrArray) vectors = ls_embedder_embed(embedder, &text, 1, LS_LANE_BULK, NULL);
    return g_bytes_ref(vectors->pdata[0]);
}

static GBytes *embed_name(const char *name, void *unused)
{
    g_autofree char *words = g_strdelimit(g_strdup(name), "-_", ' ');
    return embed(words, NULL);
}

static GBytes *vector_of(const json_t *page)
{
    const char *title = ls_text_or(ls_json_text(page, "title"), "");
    const char *description = ls_text_or(ls_json_text(page, "description"), "");
    const char *text = ls_text_or(ls_json_text(page, "text"), "");
    g_autofree char *shown =
        g_strdup_printf("%s. %.*s. %s", title, (int)ls_text_fit(description, 250), description, text);
    return embedder ? embed(shown, NULL) : ls_word_vector(title, description, text, NULL);
}

static void teach(LsLessons *lessons, json_t *library, GHashTable *vectors)
{
    const char *id;
    json_t *tags;
    json_object_foreach (library, id, tags) {
        g_autofree char **names = g_new0(char *, json_array_size(tags) + 1);
        for (size_t i = 0; i < json_array_size(tags); i++)
            names[i] = (char *)json_string_value(json_array_get(tags, i));
        GBytes *vector = g_hash_table_lookup(vectors, id);
        if (vector && *names)
            ls_lessons_set(lessons, id, vector, names, (char *[]){ NULL });
    }
}

static json_t *answer(const json_t *question, GHashTable *vectors)
{
    g_autoptr(LsLessons) lessons = ls_lessons_new(embedder ? LS_SPACE_MEANING : LS_SPACE_WORDS);
    teach(lessons, json_object_get(question, "library"), vectors);
    json_t *given = json_object();
    const json_t *ids = json_object_get(question, "ask");
    clock_t started = clock();
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        LsPupil pupil = { g_hash_table_lookup(vectors, id), id, NULL, NAN, embedder ? embed_name : NULL };
        g_autoptr(GArray) verdicts = ls_lessons_judge(lessons, &pupil);
        json_t *names = json_array();
        for (guint j = 0; j < verdicts->len; j++)
            if (g_array_index(verdicts, LsVerdict, j).fit == LS_FIT_GIVEN)
                json_array_append_new(names, json_string(g_array_index(verdicts, LsVerdict, j).name));
        json_object_set_new(given, id, names);
    }
    return json_pack("{s:o, s:f}", "given", given, "seconds", (double)(clock() - started) / CLOCKS_PER_SEC);
}

int main(void)
{
    if (!ls_settings_load(NULL))
        return 1;
    embedder = ls_embedder_open(NULL);
    g_autoptr(GHashTable) vectors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (json_t *line; (line = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line)) {
        if (ls_json_text(line, "id")) {
            g_hash_table_insert(vectors, g_strdup(ls_json_text(line, "id")), vector_of(line));
            continue;
        }
        g_autoptr(json_t) answered = answer(line, vectors);
        json_dumpf(answered, stdout, JSON_COMPACT);
        putchar('\n');
    }
    return 0;
}
