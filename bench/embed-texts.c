/* embed-texts BATCH [INSTRUCTIONS]: embeds the JSON array of texts on standard input, BATCH at a time, with
 * the model in LIFESTREAM_MODEL_DIR. Prints the tokens, the vectors and what they cost, as JSON. Exits with 2
 * if the processor lacks the INSTRUCTIONS that it is to keep to. */
#include "common/config.h"
#include "common/json.h"
#include "meaning/bert/product.h"
#include "meaning/embedder.h"
#include "meaning/wordpiece.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static GError *error;

static void require(bool success)
{
    if (success)
        return;
    g_printerr("embed-texts: %s\n",
               error ? error->message : "give a batch size, and texts on standard input");
    exit(1);
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double resident_bytes(void)
{
    g_autofree char *text = NULL;
    require(g_file_get_contents("/proc/self/statm", &text, NULL, &error));
    g_auto(GStrv) pages = g_strsplit(text, " ", 3);
    return g_ascii_strtod(pages[1], NULL) * getpagesize();
}

static LsEmbedder *open_and_search(json_t *report, const char *key)
{
    double start = cpu_seconds();
    LsEmbedder *embedder = ls_embedder_open(&error);
    require(embedder);
    g_autoptr(GPtrArray) vectors =
        ls_embedder_embed(embedder, (const char *[]){ "moss" }, 1, LS_LANE_LIVE, &error);
    require(vectors);
    json_object_set_new(report, key, json_real(cpu_seconds() - start));
    return embedder;
}

static GPtrArray *measure(const char *const *texts, guint count, guint batch, json_t *report)
{
    GPtrArray *vectors = g_ptr_array_new_full(count, (GDestroyNotify)g_bytes_unref);
    double before = resident_bytes();
    ls_embedder_free(open_and_search(report, "first_open_seconds"));
    LsEmbedder *embedder = open_and_search(report, "open_seconds");
    double start = cpu_seconds();
    for (guint i = 0; i < count; i += batch) {
        GPtrArray *some = ls_embedder_embed(embedder, texts + i, MIN(batch, count - i), LS_LANE_BULK, &error);
        require(some);
        g_ptr_array_extend_and_steal(vectors, some);
    }
    json_object_set_new(report, "seconds", json_real(cpu_seconds() - start));
    json_object_set_new(report, "open_bytes", json_real(resident_bytes() - before));
    ls_embedder_free(embedder);
    json_object_set_new(report, "freed_bytes", json_real(resident_bytes() - before));
    return vectors;
}

static json_t *describe(const LsWordpiece *wordpiece, const char *text, GBytes *vector)
{
    LsPieces pieces;
    ls_wordpiece_split(wordpiece, text, &pieces);
    json_t *ids = json_array();
    for (size_t i = 0; i < pieces.count; i++)
        json_array_append_new(ids, json_integer(pieces.ids[i]));
    g_autofree char *bytes = g_base64_encode(g_bytes_get_data(vector, NULL), g_bytes_get_size(vector));
    return json_pack("{s:o, s:s}", "tokens", ids, "vector", bytes);
}

int main(int argc, char **argv)
{
    guint64 batch = 0;
    if (argc > 2 && !ls_product_keep_to(argv[2]))
        return 2;
    require(argc >= 2 && g_ascii_string_to_unsigned(argv[1], 10, 1, 1000, &batch, &error) &&
            ls_settings_load(&error));
    g_autoptr(json_t) input = json_loadf(stdin, 0, NULL);
    guint count = (guint)json_array_size(input);
    require(count > 0);
    g_autofree const char **texts = g_new(const char *, count);
    for (guint i = 0; i < count; i++)
        texts[i] = json_string_value(json_array_get(input, i));

    g_autoptr(json_t) report = json_pack("{s:[]}", "texts");
    g_autoptr(GPtrArray) vectors = measure(texts, count, (guint)batch, report);

    g_autofree char *path = g_build_filename(ls_setting("LIFESTREAM_MODEL_DIR"), "vocab.txt", NULL);
    char *vocabulary = NULL;
    require(g_file_get_contents(path, &vocabulary, NULL, &error));
    g_autoptr(LsWordpiece) wordpiece = ls_wordpiece_new(vocabulary);
    for (guint i = 0; i < count; i++)
        json_array_append_new(json_object_get(report, "texts"),
                              describe(wordpiece, texts[i], vectors->pdata[i]));
    return json_dumpf(report, stdout, JSON_COMPACT) != 0;
}
