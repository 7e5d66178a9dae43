#include "services/ingest/compression.h"

#include <libdeflate.h>

/* Anything shorter fits in one packet as it is. */
#define SHORTEST 1200
#define FASTEST_LEVEL 1

static bool accepts_gzip(const LsRequest *request)
{
    const char *codings = ls_request_header(request, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    return codings && g_regex_match_simple("(^|,)\\s*+gzip\\s*+(,|$|;\\s*+q=[0.]*+[1-9])", codings,
                                           G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void compress(GString **text)
{
    g_autoptr(GString) plain = *text;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    size_t room = libdeflate_gzip_compress_bound(compressor, plain->len);
    *text = g_string_sized_new(room);
    g_string_set_size(*text,
                      libdeflate_gzip_compress(compressor, plain->str, plain->len, (*text)->str, room));
    libdeflate_free_compressor(compressor);
}

bool ls_reply_json_text(LsRequest *request, unsigned status, GString *text)
{
    bool may_compress = text->len >= SHORTEST && g_str_equal(request->route->method, MHD_HTTP_METHOD_GET);
    bool compressed = may_compress && accepts_gzip(request);
    if (compressed)
        compress(&text);
    struct MHD_Response *response = ls_response_new(text, "application/json");
    if (may_compress)
        MHD_add_response_header(response, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    if (compressed)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
    return ls_reply(request, status, response);
}
