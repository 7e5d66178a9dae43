#include "cli/up/probes.h"

#include "common/config.h"
#include "common/db.h"
#include "common/error.h"
#include "common/http.h"
#include "common/stream/options.h"

#define TIMEOUT_SECONDS 5

G_DEFINE_AUTOPTR_CLEANUP_FUNC(natsConnection, natsConnection_Destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(jsCtx, jsCtx_Destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(jsAccountInfo, jsAccountInfo_Destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGconn, PQfinish)

char *ls_probe_nats(const char *url, GError **error)
{
    g_autoptr(natsOptions) options = ls_nats_options_new(url, error);
    if (!options)
        return NULL;
    g_autoptr(natsConnection) connection = NULL;
    natsStatus status = natsConnection_Connect(&connection, options);
    if (status != NATS_OK) {
        ls_fail(error, LS_ERROR_TRANSIENT, "%s; %s", natsStatus_GetText(status),
                status == NATS_CONNECTION_AUTH_FAILED ? "check the user and password in NATS_URL"
                                                      : "start the server, or correct NATS_URL");
        return NULL;
    }

    g_autoptr(jsCtx) jetstream = NULL;
    g_autoptr(jsAccountInfo) account = NULL;
    status = natsConnection_JetStream(&jetstream, connection, NULL);
    if (status == NATS_OK)
        status = js_GetAccountInfo(&account, jetstream, NULL, NULL);
    if (status != NATS_OK) {
        ls_fail(error, LS_ERROR_FAILED, "JetStream does not answer (%s); start nats-server with --jetstream",
                natsStatus_GetText(status));
        return NULL;
    }
    g_autofree char *size = g_format_size(account->Store);
    return g_strdup_printf("JetStream is on, and holds %s", size);
}

char *ls_probe_postgres(const char *url, GError **error)
{
    /* libpq would quote a URL that it cannot read, password and all. */
    PQconninfoOption *parsed = PQconninfoParse(url, NULL);
    if (!parsed) {
        ls_fail(error, LS_ERROR_INVALID, "write DATABASE_URL as postgresql://USER:PASSWORD@HOST:PORT/NAME");
        return NULL;
    }
    PQconninfoFree(parsed);

    g_autoptr(PGconn) connection =
        PQconnectdbParams((const char *const[]){ "connect_timeout", "dbname", NULL },
                          (const char *const[]){ G_STRINGIFY(TIMEOUT_SECONDS), url, NULL }, true);
    if (PQstatus(connection) != CONNECTION_OK) {
        const char *message = PQerrorMessage(connection);
        ls_fail(error, LS_ERROR_TRANSIENT, "%.*s; start the server, or correct DATABASE_URL",
                (int)strcspn(message, "\n"), message);
        return NULL;
    }
    const char *encoding = PQparameterStatus(connection, "server_encoding");
    if (g_strcmp0(encoding, "UTF8") != 0) {
        ls_fail(error, LS_ERROR_FAILED, "the database's encoding is %s; create it with UTF8", encoding);
        return NULL;
    }
    return g_strdup_printf("PostgreSQL %s, database %s", PQparameterStatus(connection, "server_version"),
                           PQdb(connection));
}

static size_t discard(char *bytes, size_t size, size_t count, void *data)
{
    return size * count;
}

char *ls_probe_http(const char *url, GError **error)
{
    g_autofree char *address = g_build_path("/", url, "v1/links?limit=1", NULL);
    g_autoptr(CURL) request = curl_easy_init();
    curl_easy_setopt(request, CURLOPT_URL, address);
    curl_easy_setopt(request, CURLOPT_NOPROXY, "localhost,127.0.0.1,::1");
    curl_easy_setopt(request, CURLOPT_TIMEOUT, (long)TIMEOUT_SECONDS);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(request, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(request, CURLOPT_XOAUTH2_BEARER, ls_setting("LIFESTREAM_TOKEN"));
    CURLcode result = curl_easy_perform(request);
    long status = 0;
    curl_easy_getinfo(request, CURLINFO_RESPONSE_CODE, &status);

    if (result != CURLE_OK)
        ls_fail(error, LS_ERROR_TRANSIENT, "%s; start `lifestream up`, or correct LIFESTREAM_URL",
                curl_easy_strerror(result));
    else if (status == 200)
        return g_strdup("the server answers, and accepts the token");
    else if (status == 401 || status == 403)
        ls_fail(error, LS_ERROR_FORBIDDEN, "the server refuses the token; correct LIFESTREAM_TOKEN");
    else if (status >= 500)
        ls_fail(error, LS_ERROR_TRANSIENT, "the server answers %ld; its log says what it waits for", status);
    else
        ls_fail(error, LS_ERROR_FAILED, "the server answers %ld; is LIFESTREAM_URL lifestream's?", status);
    return NULL;
}
