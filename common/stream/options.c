#include "common/stream/options.h"

#include "common/config.h"
#include "common/error.h"

static bool check(natsStatus status, const char *setting, GError **error)
{
    return status == NATS_OK ||
           ls_fail(error, LS_ERROR_INVALID, "%s: %s", setting, natsStatus_GetText(status));
}

natsOptions *ls_nats_options_new(const char *urls, GError **error)
{
    const char *authority = ls_setting("LIFESTREAM_NATS_CA_FILE");
    const char *certificate = ls_setting("LIFESTREAM_NATS_CERT_FILE");
    const char *credentials = ls_setting("LIFESTREAM_NATS_CREDS_FILE");
    g_auto(GStrv) servers = g_strsplit(urls, ",", -1);
    g_autoptr(natsOptions) options = NULL;
    natsOptions_Create(&options);
    natsOptions_SetName(options, g_get_prgname());

    /* Unless told, nats.c uses TLS only if the server asks for it. */
    bool secure = authority || certificate || g_str_has_prefix(urls, "tls://");
    bool valid = check(natsOptions_SetServers(options, (const char **)servers, (int)g_strv_length(servers)),
                       "NATS_URL", error) &&
                 (!secure || check(natsOptions_SetSecure(options, true), "NATS_URL", error)) &&
                 (!authority || check(natsOptions_LoadCATrustedCertificates(options, authority),
                                      "LIFESTREAM_NATS_CA_FILE", error)) &&
                 (!certificate || check(natsOptions_LoadCertificatesChain(options, certificate, certificate),
                                        "LIFESTREAM_NATS_CERT_FILE", error)) &&
                 (!credentials || check(natsOptions_SetUserCredentialsFromFiles(options, credentials, NULL),
                                        "LIFESTREAM_NATS_CREDS_FILE", error));
    return valid ? g_steal_pointer(&options) : NULL;
}
