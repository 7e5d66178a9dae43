#include "services/fetcher/issuers.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

struct LsIssuers {
    STACK_OF(X509) * certificates;
    char *missing;
};

static char *issuer_address(const X509 *certificate)
{
    AUTHORITY_INFO_ACCESS *access = X509_get_ext_d2i(certificate, NID_info_access, NULL, NULL);
    char *address = NULL;
    for (int i = 0; !address && i < sk_ACCESS_DESCRIPTION_num(access); i++) {
        const ACCESS_DESCRIPTION *entry = sk_ACCESS_DESCRIPTION_value(access, i);
        if (OBJ_obj2nid(entry->method) != NID_ad_ca_issuers || entry->location->type != GEN_URI)
            continue;
        const ASN1_IA5STRING *uri = entry->location->d.uniformResourceIdentifier;
        address = g_strndup((const char *)ASN1_STRING_get0_data(uri), ASN1_STRING_length(uri));
        if (!address || !g_str_has_prefix(address, "http") || !g_str_is_ascii(address))
            g_clear_pointer(&address, g_free);
    }
    AUTHORITY_INFO_ACCESS_free(access);
    return address;
}

static int verify(X509_STORE_CTX *context, void *data)
{
    LsIssuers *issuers = data;
    STACK_OF(X509) *sent = X509_STORE_CTX_get0_untrusted(context);
    STACK_OF(X509) *untrusted = sk_X509_dup(sent);
    X509_add_certs(untrusted, issuers->certificates, X509_ADD_FLAG_DEFAULT);
    X509_STORE_CTX_set0_untrusted(context, untrusted);
    int verified = X509_verify_cert(context);
    X509_STORE_CTX_set0_untrusted(context, sent);
    sk_X509_free(untrusted);

    g_clear_pointer(&issuers->missing, g_free);
    if (X509_STORE_CTX_get_error(context) == X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY)
        issuers->missing = issuer_address(X509_STORE_CTX_get_current_cert(context));
    return verified > 0;
}

static void release(void *context, void *issuers, CRYPTO_EX_DATA *slots, int slot, long number, void *unused)
{
    if (issuers)
        ls_issuers_unref(issuers);
}

/* A connection outlives its transfer, and may shake hands again, so it holds a reference. */
static CURLcode on_context(CURL *transfer, void *context, void *issuers)
{
    static int slot = -1;
    if (slot < 0)
        slot = SSL_CTX_get_ex_new_index(0, NULL, NULL, NULL, release);
    if (!SSL_CTX_set_ex_data(context, slot, issuers))
        return CURLE_OUT_OF_MEMORY;
    SSL_CTX_set_cert_verify_callback(context, verify, g_rc_box_acquire(issuers));
    return CURLE_OK;
}

LsIssuers *ls_issuers_new(CURL *transfer)
{
    LsIssuers *issuers = g_rc_box_new0(LsIssuers);
    issuers->certificates = sk_X509_new_null();
    /* A libcurl that was built on another TLS library would hand over that one's context. */
    const char *library = curl_version_info(CURLVERSION_NOW)->ssl_version;
    if (library && g_str_has_prefix(library, "OpenSSL")) {
        curl_easy_setopt(transfer, CURLOPT_SSL_CTX_FUNCTION, on_context);
        curl_easy_setopt(transfer, CURLOPT_SSL_CTX_DATA, issuers);
    }
    return issuers;
}

const char *ls_issuers_missing(const LsIssuers *issuers)
{
    return issuers->missing;
}

bool ls_issuers_add(LsIssuers *issuers, const char *bytes, size_t length)
{
    int before = sk_X509_num(issuers->certificates);
    BIO *file = BIO_new_mem_buf(bytes, (int)length);
    X509 *single = d2i_X509_bio(file, NULL);
    if (!single && BIO_reset(file) > 0)
        single = PEM_read_bio_X509(file, NULL, NULL, "");
    PKCS7 *bundle = !single && BIO_reset(file) > 0 ? d2i_PKCS7_bio(file, NULL) : NULL;
    if (single)
        sk_X509_push(issuers->certificates, single);
    else if (bundle && PKCS7_type_is_signed(bundle) && bundle->d.sign)
        X509_add_certs(issuers->certificates, bundle->d.sign->cert, X509_ADD_FLAG_UP_REF);
    PKCS7_free(bundle);
    BIO_free(file);
    ERR_clear_error();
    return sk_X509_num(issuers->certificates) > before;
}

static void clear(void *data)
{
    LsIssuers *issuers = data;
    sk_X509_pop_free(issuers->certificates, X509_free);
    g_free(issuers->missing);
}

void ls_issuers_unref(LsIssuers *issuers)
{
    g_rc_box_release_full(issuers, clear);
}
