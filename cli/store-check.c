#include "cli/store-check.h"

#include "cli/client.h"
#include "cli/print.h"
#include "common/error.h"
#include "common/text.h"

#define EXAMPLES 3

static bool take_line(const char *text, size_t length, void *result)
{
    g_autoptr(json_t) line = json_loadb(text, length, 0, NULL);
    if (json_object_get(line, "problem"))
        return json_array_append(json_object_get(result, "problems"), line) == 0;
    json_object_update(result, line);
    g_autofree char *progress = g_strdup_printf("Checking files: %ld", ls_json_int(line, "files"));
    ls_print_progress(progress);
    return true;
}

json_t *ls_store_check(const char *sha256, bool quick, GError **error)
{
    g_autoptr(json_t) result = json_pack("{s:[]}", "problems");
    g_autoptr(GString) path = g_string_new("/v1/store/check");
    ls_path_add(path, "sha256", sha256);
    ls_path_add(path, "quick", quick ? "true" : NULL);
    curl_easy_setopt(ls_client_prepare("POST", path->str), CURLOPT_POSTFIELDS, "");
    bool done = ls_client_read_lines(take_line, result, error) &&
                (ls_json_flag(result, "done") ||
                 ls_fail(error, LS_ERROR_FAILED, "%s",
                         ls_text_or(ls_json_text(result, "error"), "the check broke off")));
    ls_print_progress(NULL);
    return done ? g_steal_pointer(&result) : NULL;
}

static void fail_for_problems(const json_t *result, GError **error)
{
    const json_t *problems = json_object_get(result, "problems");
    g_autoptr(GString) examples = g_string_new(NULL);
    for (size_t i = 0; i < MIN(json_array_size(problems), EXAMPLES); i++)
        g_string_append_printf(examples, "%s%s of %s", i > 0 ? ", " : "",
                               ls_json_text(json_array_get(problems, i), "sha256"),
                               ls_json_text(json_array_get(problems, i), "subject_id"));
    ls_fail(error, LS_ERROR_FAILED,
            "of the %ld files in %s, %ld missing and %ld damaged: %s%s; `lifestream recover` brings them "
            "back from "
            "a backup",
            ls_json_int(result, "files"), ls_json_text(result, "store"), ls_json_int(result, "missing"),
            ls_json_int(result, "damaged"), examples->str,
            json_array_size(problems) > EXAMPLES ? " and more" : "");
}

char *ls_store_examine(bool quick, GError **error)
{
    g_autoptr(json_t) result = ls_store_check(NULL, quick, error);
    if (!result)
        return NULL;
    const char *store = ls_json_text(result, "store");
    gint64 files = ls_json_int(result, "files");
    g_autofree char *size = g_format_size((guint64)ls_json_int(result, "bytes"));
    if (!store && files == 0)
        return g_strdup("none are kept: pictures, sources and uploads need LIFESTREAM_FILES");
    if (!store)
        ls_fail(error, LS_ERROR_FAILED, "the log names %ld files, and the server has no LIFESTREAM_FILES",
                files);
    else if (json_array_size(json_object_get(result, "problems")) > 0)
        fail_for_problems(result, error);
    else
        return g_strdup_printf(
            "%ld in %s, %s in all, and none is missing%s%s", files, store, size, quick ? "" : " or damaged",
            ls_json_flag(result, "nearly_full") ? "; the disk is nearly full, so pictures wait" : "");
    return NULL;
}
