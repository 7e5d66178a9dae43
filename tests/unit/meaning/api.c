#include "meaning/api.h"

#include "common/config.h"
#include "common/error.h"

#define KEY "sk-0123456789abcdef"

/* Quotes are written as apostrophes. */
static GPtrArray *read_two(long status, const char *body, GError **error)
{
    g_autofree char *json = g_strdelimit(g_strdup(body), "'", '"');
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    return ls_embed_api_read(status, json, 2, vectors, error) ? g_steal_pointer(&vectors) : NULL;
}

static void test_vectors(void)
{
    const char *answers[] = {
        "{'object': 'list', 'model': 'm', 'usage': {'prompt_tokens': 2, 'total_tokens': 2}, 'data': ["
        "{'object': 'embedding', 'index': 1, 'embedding': [0, 1e-9, 0]},"
        "{'object': 'embedding', 'index': 0, 'embedding': [0.1, -0.4, 0]}]}",
        "{'data': [{'embedding': [1, -4, 0]}, {'index': 1, 'embedding': [0, 3e30, 0]}]}",
    };
    const gint8 expected[2][3] = { { 32, -127, 0 }, { 0, 127, 0 } };
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_autoptr(GPtrArray) vectors = read_two(200, answers[i], NULL);
        g_assert_nonnull(vectors);
        for (size_t j = 0; j < 2; j++)
            g_assert_cmpmem(g_bytes_get_data(vectors->pdata[j], NULL), g_bytes_get_size(vectors->pdata[j]),
                            expected[j], 3);
    }
}

static void assert_failure(long status, const char *body, int code, const char *sign)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(read_two(status, body, &error));
    g_assert_error(error, LS_ERROR, code);
    if (!strstr(error->message, sign))
        g_error("%s gave: %s", body, error->message);
}

static void test_what_is_no_vector(void)
{
    const char *seconds[] = { "[]", "[0, 0]", "[1, null]", "[1, NaN]", "[1, 1e300]", "'AAAA'", "[[1, 2]]" };
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        g_autofree char *body =
            g_strdup_printf("{'data': [{'embedding': [1, 2]}, {'embedding': %s}]}", seconds[i]);
        assert_failure(200, body, LS_ERROR_FAILED, "other than a vector");
    }
    assert_failure(200, "{'data': [{'index': 0, 'embedding': [1]}, {'index': 0, 'embedding': [1]}]}",
                   LS_ERROR_FAILED, "other than a vector");
    assert_failure(200, "{'data': [{'embedding': [1]}]}", LS_ERROR_FAILED, "2 texts with 1 vectors");
    assert_failure(200, "{'data': [{'embedding': [1]}, {'embedding': [1, 2]}]}", LS_ERROR_FAILED, "lengths");
}

static void test_complaints(void)
{
    assert_failure(401, "{'error': {'message': 'Incorrect API key: " KEY ".'}}", LS_ERROR_FAILED,
                   "LIFESTREAM_EMBED_KEY (HTTP 401: Incorrect API key: [key].)");
    assert_failure(404, "{'error': 'no such model'}", LS_ERROR_FAILED, "LIFESTREAM_EMBED_MODEL");
    assert_failure(200, "<html>\x1b[2J\xff", LS_ERROR_FAILED, "/v1 (HTTP 200: <html> [2J");
    assert_failure(429, "", LS_ERROR_TRANSIENT, "(HTTP 429)");
    assert_failure(503, "{'detail': 'loading'}", LS_ERROR_TRANSIENT, "loading");
    assert_failure(500, "{'error': {'message': 'input is too large to process'}}", LS_ERROR_INVALID,
                   "HTTP 500");
    assert_failure(400, "{'message': 'too long'}", LS_ERROR_INVALID, "too long");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("LIFESTREAM_EMBED_KEY", KEY, true);
    g_assert_true(ls_settings_load(NULL));
    g_test_add_func("/api/vectors", test_vectors);
    g_test_add_func("/api/what-is-no-vector", test_what_is_no_vector);
    g_test_add_func("/api/complaints", test_complaints);
    return g_test_run();
}
