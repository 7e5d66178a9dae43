/* reference.json has what the 32-bit model and its own tokenizer give, by bench/peers/embed.py. */
#include "meaning/embedder.h"

#include "common/config.h"
#include "common/error.h"
#include "common/json.h"
#include "common/text.h"
#include "meaning/files.h"
#include "meaning/wordpiece.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#define WIDTH 384
#define REPEATS 4 /* enough for several batches */

static char *model_dir;
static json_t *references;

static void use_folder(const char *dir)
{
    g_setenv("LIFESTREAM_MODEL_DIR", dir, true);
    g_assert_true(ls_settings_load(NULL));
}

static bool use_model(void)
{
    use_folder(model_dir);
    if (ls_model_is_in(model_dir))
        return true;
    g_test_skip("the model is neither in LIFESTREAM_TEST_MODEL nor in ../shared/models");
    return false;
}

static char *read_model_file(int which, gsize *size)
{
    g_autofree char *path = g_build_filename(model_dir, ls_model_files[which].name, NULL);
    char *bytes = NULL;
    g_assert_true(g_file_get_contents(path, &bytes, size, NULL));
    return bytes;
}

static const char *text_of(size_t i)
{
    return ls_json_text(json_array_get(references, i % json_array_size(references)), "text");
}

static void test_tokens(void)
{
    if (!use_model())
        return;
    g_autoptr(LsWordpiece) wordpiece = ls_wordpiece_new(read_model_file(LS_MODEL_VOCABULARY, NULL));
    for (size_t i = 0; i < json_array_size(references); i++) {
        const json_t *expected = json_object_get(json_array_get(references, i), "tokens");
        LsPieces pieces;
        ls_wordpiece_split(wordpiece, text_of(i), &pieces);
        g_assert_cmpuint(pieces.count, ==, json_array_size(expected));
        for (size_t j = 0; j < pieces.count; j++)
            g_assert_cmpint(pieces.ids[j], ==, json_integer_value(json_array_get(expected, j)));
    }
}

static double dot(const gint8 *a, const gint8 *b)
{
    double sum = 0;
    for (size_t i = 0; i < WIDTH; i++)
        sum += a[i] * b[i];
    return sum;
}

static GBytes *embed_one(LsEmbedder *embedder, const char *text, GError **error)
{
    g_autoptr(GPtrArray) vectors = ls_embedder_embed(embedder, &text, 1, LS_LANE_LIVE, error);
    return vectors ? g_bytes_ref(vectors->pdata[0]) : NULL;
}

static void test_vectors(void)
{
    if (!use_model())
        return;
    for (size_t i = 0; i < json_array_size(references); i++) {
        g_autoptr(LsEmbedder) embedder = ls_embedder_open(NULL);
        g_autoptr(GBytes) vector = embed_one(embedder, text_of(i), NULL);
        gsize size = 0;
        g_autofree gint8 *expected =
            (gint8 *)g_base64_decode(ls_json_text(json_array_get(references, i), "vector"), &size);
        g_assert_cmpuint(g_bytes_get_size(vector), ==, size);
        const gint8 *found = g_bytes_get_data(vector, NULL);
        g_assert_cmpfloat(dot(found, expected) / sqrt(dot(found, found) * dot(expected, expected)), >, 0.99);
    }
}

static void *embed_many(void *embedder)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (size_t i = 0; i < REPEATS * json_array_size(references); i++)
        g_ptr_array_add(texts, (char *)text_of(i));
    return ls_embedder_embed(embedder, (const char *const *)texts->pdata, texts->len, LS_LANE_BULK, NULL);
}

static guint count_threads(void)
{
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    guint count = 0;
    while (g_dir_read_name(tasks))
        count++;
    return count;
}

static void test_company_changes_nothing(void)
{
    if (!use_model())
        return;
    g_autoptr(LsEmbedder) embedder = ls_embedder_open(NULL);
    guint threads = count_threads();
    g_ptr_array_unref(embed_many(embedder));
    g_assert_cmpuint(count_threads(), ==, threads);

    GThread *other = g_thread_new(NULL, embed_many, embedder);
    g_autoptr(GPtrArray) ours = embed_many(embedder);
    g_autoptr(GPtrArray) theirs = g_thread_join(other);
    g_assert_cmpuint(ours->len, ==, REPEATS * json_array_size(references));
    for (guint i = 0; i < ours->len; i++) {
        g_autoptr(GBytes) alone = embed_one(embedder, text_of(i), NULL);
        g_assert_true(g_bytes_equal(alone, ours->pdata[i]));
        g_assert_true(g_bytes_equal(alone, theirs->pdata[i]));
    }
}

static void assert_refused(const char *sign)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ls_embedder_check(&error));
    g_assert_nonnull(strstr(error->message, sign));
}

static void test_damage(void)
{
    if (!use_model())
        return;
    g_autofree char *dir = g_dir_make_tmp(NULL, NULL);
    g_autofree char *vocabulary = g_build_filename(dir, "vocab.txt", NULL);
    g_autofree char *weights = g_build_filename(dir, "model.safetensors", NULL);
    gsize size = 0;
    g_autofree char *lines = read_model_file(LS_MODEL_VOCABULARY, NULL);
    g_autofree char *bytes = read_model_file(LS_MODEL_WEIGHTS, &size);
    use_folder(dir);
    g_assert_true(g_file_set_contents_full(weights, bytes, (gssize)size, 0, 0600, NULL));
    g_assert_true(g_file_set_contents(vocabulary, "[UNK]\n", -1, NULL));
    assert_refused("vocab.txt is damaged");

    g_assert_true(g_file_set_contents(vocabulary, lines, -1, NULL));
    g_autoptr(LsEmbedder) embedder = ls_embedder_open(NULL);
    g_assert_true(ls_embedder_knows(embedder, "coffee"));
    g_assert_cmpint(truncate(weights, 1000), ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(embed_one(embedder, "moss", &error));
    g_assert_nonnull(strstr(error->message, "cut short"));
    assert_refused("model.safetensors is damaged");

    bytes[size / 2] ^= 1;
    g_assert_true(g_file_set_contents_full(weights, bytes, (gssize)size, 0, 0600, NULL));
    assert_refused("model.safetensors is damaged");
    g_assert_cmpint(g_remove(weights) | g_remove(vocabulary) | g_remove(dir), ==, 0);
}

static void test_no_model(void)
{
    use_folder("/nonexistent");
    g_autoptr(GError) error = NULL;
    g_autofree char *line = ls_embedder_check(&error);
    g_assert_nonnull(strstr(line, "lifestream model get"));
    g_assert_null(ls_embedder_name());
    g_assert_null(ls_embedder_open(&error));
    g_assert_error(error, LS_ERROR, LS_ERROR_NOT_FOUND);

    g_setenv("LIFESTREAM_EMBED_URL", "http://127.0.0.1/v1", true);
    use_folder(model_dir);
    assert_refused("LIFESTREAM_EMBED_MODEL must name");
    g_unsetenv("LIFESTREAM_EMBED_URL");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_unsetenv("LIFESTREAM_EMBED_URL");
    g_unsetenv("LIFESTREAM_EMBED_MODEL");
    const char *shared = ls_text_or(g_getenv("LIFESTREAM_TEST_SHARED"), "../shared");
    model_dir = g_strdup(g_getenv("LIFESTREAM_TEST_MODEL"));
    if (!model_dir)
        model_dir = g_build_filename(shared, "models", LS_MODEL_NAME, NULL);
    references = json_load_file(REFERENCE, 0, NULL);
    g_assert_cmpuint(json_array_size(references), >, 0);
    g_test_add_func("/embedder/tokens", test_tokens);
    g_test_add_func("/embedder/vectors", test_vectors);
    g_test_add_func("/embedder/company-changes-nothing", test_company_changes_nothing);
    g_test_add_func("/embedder/damage", test_damage);
    g_test_add_func("/embedder/no-model", test_no_model);
    return g_test_run();
}
