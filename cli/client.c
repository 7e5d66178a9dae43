#include "cli/client.h"

#include "cli/input.h"
#include "cli/login.h"
#include "common/config.h"
#include "common/error.h"
#include "common/text.h"
#include "common/url.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define PAGE_ITEMS 1000

static struct {
    char *base;
    CURL *curl;
    LsHeaderList *headers;
    GString *answer;
    char failure[CURL_ERROR_SIZE];
    int read_error; /* the errno with which an upload's file failed */
} client;

void ls_client_open_at(const char *url, const char *token)
{
    client.base = g_strndup(url, strlen(url) - g_str_has_suffix(url, "/"));
    client.curl = curl_easy_init();
    client.answer = g_string_new(NULL);
    g_autofree char *authorization = g_strconcat("Authorization: Bearer ", token, NULL);
    client.headers =
        curl_slist_append(curl_slist_append(NULL, authorization), "Content-Type: application/json");
}

static bool open_login(const json_t *login)
{
    ls_client_open_at(ls_json_text(login, "url"),
                      ls_text_or(ls_setting("LIFESTREAM_TOKEN"), ls_json_text(login, "token")));
    return true;
}

bool ls_client_open(const LsArguments *arguments, GError **error)
{
    g_autoptr(json_t) login = NULL;
    if (!ls_settings_load(error) ||
        (!ls_setting("LIFESTREAM_URL") && !arguments->data_chosen && !ls_login_load(&login, error)))
        return false;
    if (login)
        return open_login(login);

    if (!ls_settings_load_dir(arguments->data_dir, error))
        return false;
    const char *url = ls_setting("LIFESTREAM_URL");
    const char *token = ls_setting("LIFESTREAM_TOKEN");
    if (!url || !token)
        return ls_fail(error, LS_ERROR_TRANSIENT,
                       "no server is running on %s: start one with `lifestream up`, name one with "
                       "`lifestream login`, or set LIFESTREAM_URL and LIFESTREAM_TOKEN",
                       arguments->data_dir);
    ls_client_open_at(url, token);
    return true;
}

static size_t gather(char *bytes, size_t one, size_t length, void *unused)
{
    g_string_append_len(client.answer, bytes, (gssize)length);
    return length;
}

CURL *ls_client_prepare(const char *method, const char *path)
{
    g_autofree char *url = g_strconcat(client.base, path, NULL);
    g_string_truncate(client.answer, 0);
    curl_easy_reset(client.curl);
    curl_easy_setopt(client.curl, CURLOPT_URL, url);
    curl_easy_setopt(client.curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(client.curl, CURLOPT_HTTPHEADER, client.headers);
    curl_easy_setopt(client.curl, CURLOPT_USERAGENT, "lifestream/" LS_VERSION);
    curl_easy_setopt(client.curl, CURLOPT_CONNECTTIMEOUT, 10L);
    curl_easy_setopt(client.curl, CURLOPT_ERRORBUFFER, client.failure);
    curl_easy_setopt(client.curl, CURLOPT_WRITEFUNCTION, gather);
    /* The token must not travel to a proxy on its way to this very machine. */
    if (strstr(client.base, "://127.") || strstr(client.base, "://localhost") ||
        strstr(client.base, "://[::1]"))
        curl_easy_setopt(client.curl, CURLOPT_NOPROXY, "*");
    return client.curl;
}

static long status_code(void)
{
    long status = 0;
    curl_easy_getinfo(client.curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool check_result(CURLcode result, GError **error)
{
    if (result == CURLE_ABORTED_BY_CALLBACK)
        return ls_fail(error, LS_ERROR_FAILED, "reading the file: %s", g_strerror(client.read_error));
    g_autofree char *server = ls_url_for_public(client.base);
    if (result != CURLE_OK)
        return ls_fail(error, LS_ERROR_TRANSIENT, "cannot talk to %s: %s", server,
                       ls_text_or(client.failure, curl_easy_strerror(result)));
    long status = status_code();
    if (status / 100 == 2)
        return true;
    g_autoptr(json_t) problem = json_loadb(client.answer->str, client.answer->len, 0, NULL);
    bool away = status >= 502 && status <= 504; /* as the server or a proxy before it says it */
    LsError code = status == 404 ? LS_ERROR_NOT_FOUND : away ? LS_ERROR_TRANSIENT : LS_ERROR_FAILED;
    if (ls_json_text(problem, "detail"))
        return ls_fail(error, code, "%s", ls_json_text(problem, "detail"));
    return ls_fail(error, code, "%s answered with status %ld", server, status);
}

static json_t *perform(GError **error)
{
    if (!check_result(curl_easy_perform(client.curl), error))
        return NULL;
    json_t *answer =
        client.answer->len > 0 ? json_loadb(client.answer->str, client.answer->len, 0, NULL) : json_object();
    if (!answer)
        ls_fail(error, LS_ERROR_FAILED, "the answer is not JSON: is LIFESTREAM_URL a lifestream server?");
    if (status_code() == 202)
        json_object_set_new(answer, "accepted", json_true());
    return answer;
}

json_t *ls_client_call(const char *method, const char *path, json_t *body, GError **error)
{
    g_autoptr(json_t) owned = body;
    g_autofree char *text = body ? ls_json_dump(body) : g_strdup("");
    CURL *curl = ls_client_prepare(method, path);
    if (!g_str_equal(method, "GET"))
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, text);
    return perform(error);
}

json_t *ls_client_get_within(const char *path, long milliseconds, GError **error)
{
    curl_easy_setopt(ls_client_prepare("GET", path), CURLOPT_TIMEOUT_MS, milliseconds);
    return perform(error);
}

json_t *ls_client_post(const char *path, const GString *bytes, GError **error)
{
    CURL *curl = ls_client_prepare("POST", path);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)bytes->len);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, bytes->str);
    return perform(error);
}

json_t *ls_client_relay(const char *path, const char *const *headers, const json_t *body, long seconds,
                        GError **error)
{
    LsHeaderList *all = NULL;
    for (const LsHeaderList *own = client.headers; own; own = own->next)
        all = curl_slist_append(all, own->data);
    for (const char *const *header = headers; *header; header++)
        all = curl_slist_append(all, *header);
    g_autofree char *text = ls_json_dump(body);
    CURL *curl = ls_client_prepare("POST", path);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, all);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, text);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, seconds);
    check_result(curl_easy_perform(curl), error);
    curl_slist_free_all(all);
    return client.answer->len > 0 ? json_loadb(client.answer->str, client.answer->len, 0, NULL) : json_null();
}

/* curl would take an error for the end, and the server would keep a part of the file. */
static size_t read_file(char *bytes, size_t one, size_t length, void *file)
{
    size_t read = fread(bytes, 1, length, file);
    client.read_error = errno;
    return ferror(file) ? CURL_READFUNC_ABORT : read;
}

static void send_file(FILE *file, const char *path)
{
    struct stat status;
    bool has_size = file != stdin && fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    CURL *curl = ls_client_prepare("POST", path);
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, read_file);
    curl_easy_setopt(curl, CURLOPT_READDATA, file);
    curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE, has_size ? (curl_off_t)status.st_size : -1);
}

static FILE *open_upload(const char *name, GError **error)
{
    bool is_input = g_str_equal(name, LS_STANDARD_INPUT);
    bool is_folder = !is_input && g_file_test(name, G_FILE_TEST_IS_DIR);
    FILE *file = is_input ? stdin : is_folder ? NULL : fopen(name, "rbe");
    if (!file)
        ls_fail(error, LS_ERROR_INVALID, "%s", g_strerror(is_folder ? EISDIR : errno));
    return file;
}

static void close_upload(FILE *file)
{
    if (file != stdin)
        fclose(file);
}

json_t *ls_client_upload(const char *path, const char *name, GError **error)
{
    FILE *file = open_upload(name, error);
    if (!file)
        return NULL;
    send_file(file, path);
    json_t *answer = perform(error);
    close_upload(file);
    return answer;
}

typedef struct {
    LsLineHandler handle;
    void *data;
    bool stopped;
} LineReader;

static size_t split_lines(char *bytes, size_t one, size_t length, void *data)
{
    LineReader *reader = data;
    gather(bytes, one, length, NULL);
    if (status_code() / 100 != 2 || !memchr(bytes, '\n', length))
        return length;
    char *line = client.answer->str;
    for (char *end; !reader->stopped && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        reader->stopped = !reader->handle(line, (size_t)(end - line), reader->data);
    }
    g_string_erase(client.answer, 0, line - client.answer->str);
    return reader->stopped ? 0 : length;
}

bool ls_client_read_lines(LsLineHandler handle, void *data, GError **error)
{
    LineReader reader = { handle, data, false };
    curl_easy_setopt(client.curl, CURLOPT_WRITEFUNCTION, split_lines);
    curl_easy_setopt(client.curl, CURLOPT_WRITEDATA, &reader);
    CURLcode result = curl_easy_perform(client.curl);
    return reader.stopped || check_result(result, error);
}

bool ls_client_upload_for_lines(const char *path, const char *name, LsLineHandler handle, void *data,
                                GError **error)
{
    FILE *file = open_upload(name, error);
    if (!file)
        return false;
    send_file(file, path);
    bool answered = ls_client_read_lines(handle, data, error);
    close_upload(file);
    return answered;
}

static size_t write_file(char *bytes, size_t one, size_t length, void *file)
{
    return status_code() / 100 == 2 ? fwrite(bytes, 1, length, file) : gather(bytes, one, length, NULL);
}

bool ls_client_download(FILE *file, GError **error)
{
    curl_easy_setopt(client.curl, CURLOPT_WRITEFUNCTION, write_file);
    curl_easy_setopt(client.curl, CURLOPT_WRITEDATA, file);
    CURLcode result = curl_easy_perform(client.curl);
    if (ferror(file) || fflush(file) != 0)
        return ls_fail(error, LS_ERROR_FAILED, "writing the file: %s", g_strerror(errno));
    return check_result(result, error);
}

int ls_client_each(const char *path, int limit, void (*handle)(const json_t *item), GError **error)
{
    return ls_client_each_after(path, limit, NULL, handle, error);
}

int ls_client_each_after(const char *path, int limit, void (*begin)(const json_t *page),
                         void (*handle)(const json_t *item), GError **error)
{
    g_autofree char *cursor = NULL;
    int count = 0;
    do {
        g_autoptr(GString) page_path = g_string_new(path);
        g_autofree char *wanted =
            g_strdup_printf("%d", limit > 0 ? MIN(limit - count, PAGE_ITEMS) : PAGE_ITEMS);
        ls_path_add(page_path, "limit", wanted);
        ls_path_add(page_path, "cursor", cursor);
        g_autoptr(json_t) page = ls_client_call("GET", page_path->str, NULL, error);
        if (!page)
            return -1;
        if (begin && !cursor)
            begin(page);
        const json_t *items = json_object_get(page, "items");
        for (size_t i = 0; i < json_array_size(items) && (limit <= 0 || count < limit); i++, count++)
            handle(json_array_get(items, i));
        g_free(cursor);
        cursor = g_strdup(ls_json_text(page, "next"));
    } while (cursor && (limit <= 0 || count < limit));
    return count;
}
