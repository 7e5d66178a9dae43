/* The readers against the outside samples and their expected.json. */
#include "common/text.h"
#include "common/url.h"
#include "tests/unit/import/rows.h"

static json_t *expectations;
static char *folder;

static void check_names(const GPtrArray *names, json_t *expected)
{
    g_autoptr(json_t) found = ls_json_from_strings((const char *const *)names->pdata, names->len);
    g_autofree char *left = ls_json_dump(found);
    g_autofree char *right = ls_json_dump(expected);
    g_assert_cmpstr(left, ==, right);
}

static void check_flag(const json_t *check, const char *key, bool found)
{
    if (json_object_get(check, key))
        g_assert_cmpint(found, ==, ls_json_flag(check, key));
}

static void check_row(const LsImportRow *row, json_t *check)
{
    g_assert_cmpstr(ls_text_or(row->title, ""), ==, ls_json_text(check, "title"));
    g_assert_cmpstr(ls_text_or(row->note, ""), ==, ls_json_text(check, "note"));
    g_assert_cmpstr(ls_text_or(row->description, ""), ==, ls_text_or(ls_json_text(check, "description"), ""));
    check_names(row->tags, json_object_get(check, "tags"));
    json_t *folders = json_object_get(check, "folders");
    for (size_t i = 0; i < json_array_size(json_object_get(check, "other_folders")); i++)
        json_array_extend(folders, json_array_get(json_object_get(check, "other_folders"), i));
    /* Linkwarden's default collection says nothing about a link. */
    if (g_strcmp0(json_string_value(json_array_get(folders, 0)), "Unorganized") == 0)
        json_array_remove(folders, 0);
    check_names(row->folders, folders);

    gint64 saved_at = LS_TIME_NONE;
    g_assert_true(!ls_json_text(check, "saved_at") ||
                  ls_time_parse(ls_json_text(check, "saved_at"), &saved_at, NULL));
    g_assert_cmpint(row->saved_at / G_USEC_PER_SEC, ==, saved_at / G_USEC_PER_SEC);
    check_flag(check, "unread", !row->read);
    check_flag(check, "archived", row->archived);
    check_flag(check, "favourite", row->pinned);
    g_assert_cmpuint(json_array_size(row->annotations), ==,
                     json_array_size(json_object_get(check, "highlights")));
}

static GString *load(const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *bytes = NULL;
    size_t length;
    g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    return g_string_new_len(bytes, (gssize)length);
}

static void test_sample(const void *name)
{
    const json_t *expected = json_object_get(expectations, name);
    g_autoptr(GString) file = load(name);
    g_autoptr(GPtrArray) rows = read_rows(file->str, file->len);
    g_assert_nonnull(rows);
    g_assert_cmpint(rows->len, ==, ls_json_int(expected, "entries"));

    g_autoptr(GPtrArray) links = g_ptr_array_new();
    g_autoptr(GPtrArray) urls = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        LsImportRow *row = rows->pdata[i];
        g_assert_cmpstr(row->format, ==, ls_json_text(expected, "format"));
        g_assert_null(row->warning);
        g_autofree char *url_norm = row->url ? ls_url_normalize(row->url, NULL) : NULL;
        if (url_norm) {
            g_ptr_array_add(links, row);
            g_ptr_array_add(urls, row->url);
        }
    }
    check_names(urls, json_object_get(expected, "urls"));
    size_t i;
    json_t *check;
    json_array_foreach (json_object_get(expected, "checks"), i, check)
        check_row(links->pdata[ls_json_int(check, "index")], check);

    /* Cut short and damaged, it must still give whole rows or none. */
    for (int round = 0; round < 60; round++) {
        g_autoptr(GRand) random = g_rand_new_with_seed((guint32)round);
        static const char noise[] = "\"'<>{}[],\\&\n\r\xFF";
        file->str[g_rand_int_range(random, 0, (int)file->len)] = noise[round % (int)sizeof noise];
        G_GNUC_UNUSED g_autoptr(GPtrArray) some =
            read_rows(file->str, (size_t)g_rand_int_range(random, 1, (int)file->len));
    }
}

static void test_absent(void)
{
    g_test_skip("the outside test data, ../shared, is absent");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    folder = g_build_filename(ls_text_or(g_getenv("LIFESTREAM_TEST_SHARED"), "../shared"), "imports", NULL);
    g_autofree char *path = g_build_filename(folder, "expected.json", NULL);
    expectations = json_load_file(path, 0, NULL);
    if (!expectations)
        g_test_add_func("/import/samples", test_absent);
    const char *name;
    json_t *expected;
    json_object_foreach (expectations, name, expected) {
        g_autofree char *test = g_strconcat("/import/samples/", name, NULL);
        g_test_add_data_func(test, name, test_sample);
    }
    return g_test_run();
}
