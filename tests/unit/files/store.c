#include "files/store.h"
#include "common/config.h"
#include "common/error.h"
#include "files/holds.h"
#include "files/s3-answer.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

static LsPlace *place;

static bool is_held(const char *sha256)
{
    bool held;
    g_assert_true(ls_erasure_begin(place, sha256, &held, NULL) && ls_erasure_end(place, sha256, NULL));
    return held;
}

static bool count_object(const LsObject *object, void *count, GError **error)
{
    ++*(int *)count;
    return true;
}

static int count_under(const char *prefix)
{
    int count = 0;
    g_assert_true(place->list(place, prefix, count_object, &count, NULL));
    return count;
}

static void test_damage_is_seen_and_mended(void)
{
    g_autofree LsFile *file = ls_files_put("abc", 3, "text/plain", "upload", NULL);
    g_assert_cmpstr(file->sha256, ==, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    g_autofree char *path = g_build_filename(place->name, ls_file_key(file->sha256).text, NULL);
    g_assert_true(g_file_set_contents(path, "abd", 3, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(ls_files_read(file->sha256, &error));
    g_assert_error(error, LS_ERROR, LS_ERROR_NOT_FOUND);

    g_free(ls_files_put("abc", 3, "text/plain", "upload", NULL));
    g_autoptr(GBytes) bytes = ls_files_read(file->sha256, NULL);
    g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "abc", 3);
}

static void test_a_refused_file_leaves_nothing(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ls_files_put("", LS_FILE_MAX_BYTES + 1, "text/plain", "upload", &error));
    g_assert_error(error, LS_ERROR, LS_ERROR_TOO_LARGE);
    g_assert_cmpint(count_under(LS_SPOOL_FOLDER LS_SPOOL_PREFIX), ==, 0);
}

static void test_each_job_has_its_own_hold(void)
{
    g_autofree LsFile *file = ls_files_put("twice", 5, "text/plain", "icon", NULL);
    g_autofree char *markers = g_strconcat(LS_HOLDS_FOLDER, file->sha256, NULL);
    g_assert_true(ls_files_reuse(file->sha256, NULL));
    g_assert_cmpint(count_under(markers), ==, 3);
    ls_hold_release(file->sha256, true);
    while (count_under(markers) > 1)
        g_thread_yield();
    g_assert_true(is_held(file->sha256));
    ls_files_abandon(file->sha256);
    while (count_under(markers) > 0)
        g_thread_yield();
    g_assert_false(is_held(file->sha256));
}

static void *put_late(void *unused)
{
    return ls_files_put("late", 4, "text/plain", "icon", NULL);
}

static void test_a_file_stored_during_its_erasure_stays(void)
{
    LsDigest name = ls_digest("late", 4);
    g_autofree char *markers = g_strconcat(LS_HOLDS_FOLDER, name.text, NULL);
    bool held;
    g_assert_true(ls_erasure_begin(place, name.text, &held, NULL));
    g_assert_false(held);
    GThread *job = g_thread_new("job", put_late, NULL);
    while (count_under(markers) < 2)
        g_thread_yield();
    g_assert_false(place->stat(place, ls_file_key(name.text).text, &(LsObject){ 0 }, NULL));
    g_assert_true(place->remove(place, ls_file_key(name.text).text, NULL));
    g_assert_true(ls_erasure_end(place, name.text, NULL));
    g_free(g_thread_join(job));
    g_assert_true(ls_place_read_checked(place, name.text, NULL, NULL, NULL));
}

static void test_a_listing_that_is_not_whole_is_refused(void)
{
    const char *whole =
        "<ListBucketResult><Contents><Key>a&amp;b</Key><Size>7</Size><Owner><ID>1</ID></Owner>"
        "<LastModified>2026-03-01T09:30:00.000Z</LastModified></Contents></ListBucketResult>";
    for (size_t length = 0; length <= strlen(whole); length++) {
        g_autoptr(GString) xml = g_string_new_len(whole, (gssize)length);
        g_auto(LsS3Answer) answer = { 0 };
        g_assert_cmpint(ls_s3_answer_read(&answer, xml), ==, length == strlen(whole));
        if (length == strlen(whole))
            g_assert_cmpstr(g_array_index(answer.objects, LsObject, 0).key, ==, "a&b");
    }
}

static void test_bucket_urls(void)
{
    const char *const cases[][3] = {
        { "moss", NULL, "https://moss.s3.eu-north-1.amazonaws.com" },
        { "mo.ss", NULL, "https://s3.eu-north-1.amazonaws.com/mo.ss" },
        { "moss", "http://127.0.0.1:9000/", "http://127.0.0.1:9000/moss" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *url = ls_s3_bucket_url(cases[i][0], cases[i][1], "eu-north-1");
        g_assert_cmpstr(url, ==, cases[i][2]);
    }
}

static int remove_path(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

int main(int argc, char **argv)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_setenv("LIFESTREAM_FILES", folder, TRUE);
    g_test_init(&argc, &argv, NULL);
    g_assert_true(ls_settings_load(NULL));
    place = ls_files_place(NULL);
    g_test_add_func("/store/damage", test_damage_is_seen_and_mended);
    g_test_add_func("/store/refused", test_a_refused_file_leaves_nothing);
    g_test_add_func("/holds/each-job", test_each_job_has_its_own_hold);
    g_test_add_func("/holds/during-erasure", test_a_file_stored_during_its_erasure_stays);
    g_test_add_func("/s3/listing", test_a_listing_that_is_not_whole_is_refused);
    g_test_add_func("/s3/urls", test_bucket_urls);
    int status = g_test_run();
    nftw(folder, remove_path, 8, FTW_DEPTH | FTW_PHYS);
    return status;
}
