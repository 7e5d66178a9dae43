/* A bucket as a place. libcurl signs each request, but before release 8 it neither hashes the body nor sorts
 * and escapes the query, so those come ready-made. */
#include "common/config.h"
#include "common/error.h"
#include "common/http.h"
#include "common/text.h"
#include "files/s3-answer.h"

#include <string.h>
#include <unistd.h>

#define CONNECT_SECONDS 5L
#define STALL_SECONDS 20L
#define TRIES 3
#define RETRY_PAUSE (100 * G_TIME_SPAN_MILLISECOND)
#define MAX_XML_BYTES ((size_t)4 * 1024 * 1024)

typedef struct {
    const LsPlace *place;
    const char *method;
    const char *key;   /* NULL for the bucket itself */
    const char *query; /* then this */
    const LsSpool *upload;
    const char *range;
    LsByteSink sink; /* takes the body of a success, in place of .xml */
    void *data;

    CURL *curl;
    GString *xml;
    guint64 sent;
    bool delivered;  /* something has gone to the sink */
    GError *refusal; /* the sink's */
} Call;

static void clear_call(Call *call)
{
    if (call->xml)
        g_string_free(call->xml, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, clear_call)

static const char *bucket_of(const LsPlace *place)
{
    return place->name + strlen(LS_S3_SCHEME);
}

/* A place's name ends in a slash, so this is empty or does too. */
static const char *prefix_of(const LsPlace *place)
{
    return strchr(bucket_of(place), '/') + 1;
}

char *ls_s3_bucket_url(const char *bucket, const char *endpoint, const char *region)
{
    if (endpoint)
        return g_build_path("/", endpoint, bucket, NULL);
    /* Amazon's certificate does not cover a name with a dot. */
    return strchr(bucket, '.') ? g_strdup_printf("https://s3.%s.amazonaws.com/%s", region, bucket)
                               : g_strdup_printf("https://%s.s3.%s.amazonaws.com", bucket, region);
}

static char *url_of(const Call *call)
{
    g_autofree char *bucket = g_strndup(bucket_of(call->place), strcspn(bucket_of(call->place), "/"));
    g_autofree char *base =
        ls_s3_bucket_url(bucket, ls_setting("AWS_ENDPOINT_URL"), ls_setting("AWS_REGION"));
    return call->key ? g_strconcat(base, "/", prefix_of(call->place), call->key, NULL)
                     : g_strconcat(base, "/?", call->query, NULL);
}

static long status_of(const Call *call)
{
    long status = 0;
    curl_easy_getinfo(call->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

/* rclone sends a range with the status 200. */
static bool is_what_was_asked(const Call *call)
{
    return status_of(call) / 100 == 2 && (!call->range || ls_http_header(call->curl, "Content-Range"));
}

static size_t receive(char *bytes, size_t one, size_t length, void *data)
{
    Call *call = data;
    if (!call->sink || !is_what_was_asked(call))
        return g_string_append_len(call->xml, bytes, (gssize)length)->len <= MAX_XML_BYTES ? length : 0;
    call->delivered = true;
    return call->sink(bytes, length, call->data, &call->refusal) ? length : 0;
}

static size_t supply(char *bytes, size_t one, size_t room, void *data)
{
    Call *call = data;
    ssize_t got =
        call->upload ? TEMP_FAILURE_RETRY(pread(call->upload->fd, bytes, room, (off_t)call->sent)) : 0;
    call->sent += (guint64)MAX(got, 0);
    return got < 0 ? CURL_READFUNC_ABORT : (size_t)got;
}

static LsHeaderList *make_headers(const Call *call)
{
    LsDigest body = call->upload ? ls_hash_digest(call->upload->hash) : ls_digest("", 0);
    LsHeaderList *headers = ls_http_add_header(NULL, "x-amz-content-sha256", body.text);
    return ls_http_add_header(headers, "x-amz-security-token", ls_setting("AWS_SESSION_TOKEN"));
}

/* Each thread keeps its handle, and so its connection. */
static CURL *own_handle(void)
{
    static GPrivate handle = G_PRIVATE_INIT(curl_easy_cleanup);
    if (!g_private_get(&handle))
        g_private_set(&handle, curl_easy_init());
    curl_easy_reset(g_private_get(&handle));
    return g_private_get(&handle);
}

static CURLcode send_once(Call *call)
{
    CURL *curl = call->curl = own_handle();
    g_autofree char *url = url_of(call);
    g_autofree char *scope = g_strdup_printf("aws:amz:%s:s3", ls_setting("AWS_REGION"));
    g_autoptr(LsHeaderList) headers = make_headers(call);
    call->sent = 0;
    g_string_truncate(call->xml, 0);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    ls_http_prepare(curl, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, STALL_SECONDS);
    if (ls_setting("AWS_CA_BUNDLE"))
        curl_easy_setopt(curl, CURLOPT_CAINFO, ls_setting("AWS_CA_BUNDLE"));
    curl_easy_setopt(curl, CURLOPT_AWS_SIGV4, scope);
    curl_easy_setopt(curl, CURLOPT_USERNAME, ls_setting("AWS_ACCESS_KEY_ID"));
    curl_easy_setopt(curl, CURLOPT_PASSWORD, ls_setting("AWS_SECRET_ACCESS_KEY"));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_RANGE, call->range);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, call);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, supply);
    curl_easy_setopt(curl, CURLOPT_READDATA, call);
    curl_easy_setopt(curl, CURLOPT_FILETIME, 1L);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, call->method);
    if (g_str_equal(call->method, "HEAD"))
        curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    if (g_str_equal(call->method, "PUT")) {
        curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
        curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE, (curl_off_t)(call->upload ? call->upload->size : 0));
    }
    return curl_easy_perform(curl);
}

static bool is_busy(long status)
{
    return status >= 500 || status == 429 || status == 408;
}

static bool explain_status(const Call *call, GError **error)
{
    g_auto(LsS3Answer) answer = { 0 };
    ls_s3_answer_read(&answer, call->xml);
    long status = status_of(call);
    if (status == 404 && call->key && g_strcmp0(answer.code, "NoSuchBucket") != 0)
        return ls_fail(error, LS_ERROR_NOT_FOUND, "%s is missing from %s", call->key, call->place->name);
    g_autofree char *said =
        ls_text_printable(ls_text_or(answer.message, ls_text_or(answer.code, "no reason given")));
    return ls_fail(error, is_busy(status) ? LS_ERROR_TRANSIENT : LS_ERROR_FAILED, "%s answers %ld: %.200s",
                   call->place->name, status, said);
}

/* S3 refuses a request now and then, and expects it to be sent again. */
static bool perform(Call *call, GError **error)
{
    if (!ls_setting("AWS_ACCESS_KEY_ID") || !ls_setting("AWS_SECRET_ACCESS_KEY"))
        return ls_fail(error, LS_ERROR_FAILED, "%s needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
                       call->place->name);
    call->xml = g_string_new(NULL);
    CURLcode result;
    for (int tries = 1;; g_usleep((gulong)(RETRY_PAUSE * tries++))) {
        result = send_once(call);
        bool may_pass = result == CURLE_OK ? is_busy(status_of(call)) : result != CURLE_OPERATION_TIMEDOUT;
        if (!may_pass || call->delivered || tries == TRIES)
            break;
    }
    if (call->refusal) {
        g_propagate_error(error, call->refusal);
        return false;
    }
    if (result != CURLE_OK)
        return ls_fail(error, LS_ERROR_TRANSIENT, "cannot talk to %s: %s", call->place->name,
                       curl_easy_strerror(result));
    /* A range that begins past the end is empty. */
    return is_what_was_asked(call) || (call->range && status_of(call) == 416) || explain_status(call, error);
}

static LsSpool *make_spool(LsPlace *place, GError **error)
{
    return ls_spool_new_unnamed(error);
}

static bool put_object(LsPlace *place, const char *key, LsSpool *spool, GError **error)
{
    g_auto(Call) call = { place, "PUT", key, .upload = spool };
    return perform(&call, error);
}

static bool put_marker(LsPlace *place, const char *key, GError **error)
{
    return put_object(place, key, NULL, error);
}

static bool head_object(LsPlace *place, const char *key, LsObject *object, GError **error)
{
    g_auto(Call) call = { place, "HEAD", key };
    if (!perform(&call, error))
        return false;
    curl_off_t size = 0, seconds = 0;
    curl_easy_getinfo(call.curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &size);
    curl_easy_getinfo(call.curl, CURLINFO_FILETIME_T, &seconds);
    *object = (LsObject){ key, (guint64)size, seconds * G_USEC_PER_SEC };
    return true;
}

static bool get_object(LsPlace *place, const char *key, guint64 offset, guint64 length, LsByteSink sink,
                       void *data, GError **error)
{
    g_autofree char *range =
        length == G_MAXUINT64
            ? NULL
            : g_strdup_printf("%" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT, offset, offset + length - 1);
    g_auto(Call) call = { place, "GET", key, .range = range, .sink = sink, .data = data };
    return perform(&call, error);
}

static bool delete_object(LsPlace *place, const char *key, GError **error)
{
    g_auto(Call) call = { place, "DELETE", key };
    g_autoptr(GError) failure = NULL;
    if (perform(&call, &failure) || failure->code == LS_ERROR_NOT_FOUND)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static bool list_page(const LsPlace *place, const char *prefix, const char *token, LsS3Answer *page,
                      GError **error)
{
    g_autoptr(GString) query = g_string_new(NULL);
    if (token)
        g_string_append_c(
            g_string_append_uri_escaped(g_string_append(query, "continuation-token="), token, NULL, FALSE),
            '&');
    g_string_append_uri_escaped(g_string_append(query, "list-type=2&prefix="), prefix, NULL, FALSE);
    g_auto(Call) call = { place, "GET", .query = query->str };
    return perform(&call, error) &&
           ((ls_s3_answer_read(page, call.xml) && page->is_listing) ||
            ls_fail(error, LS_ERROR_FAILED, "%s answers with no listing; is AWS_ENDPOINT_URL an S3 server?",
                    place->name));
}

static bool list_objects(LsPlace *place, const char *prefix, LsObjectSink sink, void *data, GError **error)
{
    g_autofree char *whole_prefix = g_strconcat(prefix_of(place), prefix, NULL);
    g_autofree char *token = NULL;
    do {
        g_auto(LsS3Answer) page = { 0 };
        if (!list_page(place, whole_prefix, token, &page, error))
            return false;
        for (guint i = 0; i < page.objects->len; i++) {
            LsObject object = g_array_index(page.objects, LsObject, i);
            if (!g_str_has_prefix(object.key, whole_prefix))
                continue;
            object.key += strlen(prefix_of(place));
            if (!sink(&object, data, error))
                return false;
        }
        g_free(token);
        token = g_steal_pointer(&page.next);
    } while (token);
    return true;
}

LsPlace *ls_bucket_new(const char *location)
{
    LsPlace *place = g_new(LsPlace, 1);
    *place = (LsPlace){
        .name = g_strconcat(location, g_str_has_suffix(location, "/") ? "" : "/", NULL),
        .spool = make_spool,
        .put = put_object,
        .mark = put_marker,
        .stat = head_object,
        .read = get_object,
        .remove = delete_object,
        .list = list_objects,
    };
    return place;
}
