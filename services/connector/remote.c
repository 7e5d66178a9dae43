#include "services/connector/remote.h"

#include "common/config.h"
#include "common/error.h"
#include "common/http.h"

#define MAX_ANSWER_MIB 128
#define CONNECT_SECONDS 10L
#define TOTAL_SECONDS 120L
#define LONGEST_PAUSE_SECONDS 3600
/* Only a restart can bring a new token, and Home Assistant may ban an address that keeps trying a bad one. */
#define REFUSED_PAUSE_SECONDS 3600

struct LsRemote {
    const LsRemoteSpec *spec;
    CURL *transfer; /* kept for its connection */
    gint64 paused_until;
};

bool ls_remote_is_wanted(const LsRemoteSpec *spec)
{
    return ls_setting(spec->token) || (ls_setting(spec->url) && !ls_setting_find(spec->url, NULL)->fallback);
}

LsRemote *ls_remote_new(const LsRemoteSpec *spec, GError **error)
{
    bool has_url = ls_setting(spec->url) != NULL;
    if (!has_url || !ls_setting(spec->token)) {
        ls_fail(error, LS_ERROR_INVALID, "%s is set, so %s must be too", has_url ? spec->url : spec->token,
                has_url ? spec->token : spec->url);
        return NULL;
    }
    CURL *transfer = curl_easy_init();
    curl_easy_setopt(transfer, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(transfer, CURLOPT_XOAUTH2_BEARER, ls_setting(spec->token));
    ls_http_prepare(transfer, CONNECT_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, TOTAL_SECONDS);
    if (spec->ca_file && ls_setting(spec->ca_file))
        curl_easy_setopt(transfer, CURLOPT_CAINFO, ls_setting(spec->ca_file));

    LsRemote *remote = g_new(LsRemote, 1);
    *remote = (LsRemote){ spec, transfer };
    return remote;
}

void ls_remote_free(LsRemote *remote)
{
    if (remote)
        curl_easy_cleanup(remote->transfer);
    g_free(remote);
}

GTimeSpan ls_remote_pause(const LsRemote *remote)
{
    return remote->paused_until - g_get_monotonic_time();
}

static void pause_for(LsRemote *remote, double seconds)
{
    remote->paused_until =
        g_get_monotonic_time() + (GTimeSpan)(CLAMP(seconds, 0, LONGEST_PAUSE_SECONDS) * G_TIME_SPAN_SECOND);
}

/* Todoist may name its wait in the body alone. */
static double asked_pause(const LsRemote *remote, const json_t *answer)
{
    curl_off_t in_header = 0;
    curl_easy_getinfo(remote->transfer, CURLINFO_RETRY_AFTER, &in_header);
    double in_body =
        json_number_value(json_object_get(json_object_get(answer, "error_extra"), "retry_after"));
    return MAX((double)in_header, in_body);
}

static bool judge(LsRemote *remote, const json_t *answer, GError **error)
{
    const LsRemoteSpec *spec = remote->spec;
    long status = 0;
    curl_easy_getinfo(remote->transfer, CURLINFO_RESPONSE_CODE, &status);
    if (status == 200)
        return answer || ls_fail(error, LS_ERROR_FAILED, "the answer is not JSON; check %s", spec->url);

    pause_for(remote, status == 401 ? REFUSED_PAUSE_SECONDS : asked_pause(remote, answer));
    if (status == 401)
        return ls_fail(error, LS_ERROR_UNAUTHORIZED, "the token was refused; check %s", spec->token);
    if (status == 403)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "the server forbids the request (HTTP 403)");
    if (status == 429)
        return ls_fail(error, LS_ERROR_TRANSIENT, "the server asks for fewer requests (HTTP 429)");
    if (status >= 500)
        return ls_fail(error, LS_ERROR_TRANSIENT, "the server is failing (HTTP %ld)", status);
    return ls_fail(error, LS_ERROR_FAILED, "the server answered HTTP %ld; check %s", status, spec->url);
}

static json_t *perform(LsRemote *remote, const char *path, const char *query, GError **error)
{
    g_autoptr(GString) url = g_string_new(ls_setting(remote->spec->url));
    while (g_str_has_suffix(url->str, "/"))
        g_string_truncate(url, url->len - 1);
    g_string_append_printf(url, "%s%s%s", path, *query ? "?" : "", query);
    g_autoptr(GString) body = g_string_new(NULL);
    curl_easy_setopt(remote->transfer, CURLOPT_URL, url->str);
    ls_http_collect(remote->transfer, &(LsHttpBody){ body, (size_t)MAX_ANSWER_MIB << 20 });

    CURLcode result = curl_easy_perform(remote->transfer);
    if (result == CURLE_WRITE_ERROR) {
        ls_fail(error, LS_ERROR_TOO_LARGE, "an answer is larger than %d MiB", MAX_ANSWER_MIB);
        return NULL;
    }
    if (result != CURLE_OK) {
        ls_fail(error, LS_ERROR_TRANSIENT, "no answer from %s: %s", remote->spec->url,
                curl_easy_strerror(result));
        return NULL;
    }
    if (!ls_json_check_size(body->str, body->len, error))
        return NULL;
    g_autoptr(json_t) answer = ls_json_parse_answer(body->str, NULL);
    return judge(remote, answer, error) ? g_steal_pointer(&answer) : NULL;
}

static char *encode(const char *const *fields)
{
    GString *form = g_string_new(NULL);
    for (; fields && fields[0]; fields += 2) {
        if (!fields[1])
            continue;
        g_string_append_printf(form, "%s%s=", form->len > 0 ? "&" : "", fields[0]);
        g_string_append_uri_escaped(form, fields[1], NULL, FALSE);
    }
    return g_string_free(form, FALSE);
}

json_t *ls_remote_get(LsRemote *remote, const char *path, const char *const *fields, GError **error)
{
    g_autofree char *query = encode(fields);
    curl_easy_setopt(remote->transfer, CURLOPT_HTTPGET, 1L);
    return perform(remote, path, query, error);
}

json_t *ls_remote_post(LsRemote *remote, const char *path, const char *const *fields, GError **error)
{
    g_autofree char *form = encode(fields);
    curl_easy_setopt(remote->transfer, CURLOPT_COPYPOSTFIELDS, form);
    return perform(remote, path, "", error);
}
