#include "services/ingest/store/delivery.h"

#include "common/error.h"
#include "files/place.h"
#include "files/store.h"
#include "services/ingest/store/headers.h"

#include <stdatomic.h>
#include <string.h>

/* Each block is a request to a bucket, and the memory that a slow client holds. */
#define BLOCK_BYTES ((size_t)2 * 1024 * 1024)
#define SEND_BYTES ((size_t)64 * 1024)
#define MAX_FOR_VISITORS 64

typedef struct {
    LsRequest *request;                /* until it is answered */
    struct MHD_Connection *connection; /* suspended whenever a block is being read */
    struct MHD_Response *response;     /* owns this */
    unsigned status;
    bool for_visitor;
    LsPlace *place;
    LsDigest name;
    guint64 next, end; /* what is still to be read */
    LsHash *hash;      /* NULL unless the whole file is sent */
    GByteArray *block;
    size_t sent; /* of the block */
    GError *error;
} Delivery;

static atomic_int visitors;

static void free_delivery(void *data)
{
    Delivery *delivery = data;
    visitors -= delivery->for_visitor;
    EVP_MD_CTX_free(delivery->hash);
    g_byte_array_unref(delivery->block);
    g_clear_error(&delivery->error);
    g_free(delivery);
}

static bool add_to_block(const void *bytes, size_t length, void *data, GError **error)
{
    return g_byte_array_append(data, bytes, (guint)length)->len <= BLOCK_BYTES ||
           ls_fail(error, LS_ERROR_FAILED, "the store sent more than it was asked for");
}

/* The last block of a damaged file is kept back, so that no client takes it for whole. */
static void read_block(void *data)
{
    Delivery *delivery = data;
    GByteArray *block = g_byte_array_set_size(delivery->block, 0);
    size_t wanted = MIN(delivery->end - delivery->next, BLOCK_BYTES);
    delivery->sent = 0;
    if (wanted > 0 && !delivery->place->read(delivery->place, ls_file_key(delivery->name.text).text,
                                             delivery->next, wanted, add_to_block, block, &delivery->error))
        return;
    delivery->next += wanted;
    if (delivery->hash)
        ls_hash_add(delivery->hash, block->data, block->len);
    bool ends_whole = delivery->hash && delivery->next == delivery->end;
    if (block->len != wanted ||
        (ends_whole && !g_str_equal(ls_hash_digest(delivery->hash).text, delivery->name.text)))
        ls_fail(&delivery->error, LS_ERROR_NOT_FOUND, "it is damaged");
}

/* The cause names folders and servers, which are nothing to a visitor. */
static void refuse(Delivery *delivery)
{
    LsRequest *request = delivery->request;
    g_autoptr(GError) error = NULL;
    if (delivery->error->code == LS_ERROR_NOT_FOUND)
        ls_fail(&error, LS_ERROR_NOT_FOUND, "this file is missing from the store, or damaged");
    else
        ls_fail(&error, delivery->error->code, "the store of files cannot be read");
    MHD_destroy_response(delivery->response);
    ls_reply_error(request, error);
}

static void go_on(void *data)
{
    Delivery *delivery = data;
    if (delivery->error)
        g_warning("cannot send the file %s: %s", delivery->name.text, delivery->error->message);
    if (!delivery->request)
        MHD_resume_connection(delivery->connection);
    else if (delivery->error)
        refuse(delivery);
    else
        ls_reply(g_steal_pointer(&delivery->request), delivery->status, delivery->response);
}

static ssize_t give_bytes(void *data, uint64_t offset, char *out, size_t room)
{
    Delivery *delivery = data;
    if (delivery->error)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    size_t length = MIN(room, delivery->block->len - delivery->sent);
    if (length == 0) {
        MHD_suspend_connection(delivery->connection);
        ls_files_offload(read_block, go_on, delivery);
        return 0;
    }
    memcpy(out, delivery->block->data + delivery->sent, length);
    delivery->sent += length;
    return (ssize_t)length;
}

/* The bytes never change. But a visitor asks each time, since sharing can end, and a browser that has signed
 * out sends another cookie. */
static void describe(struct MHD_Response *response, const LsRequest *request, const LsServedFile *file,
                     const char *tag)
{
    LsPresentation presentation = ls_file_presentation(file->media_type);
    g_autofree char *disposition = ls_file_disposition(presentation.shown, file->name);
    const char *const headers[][2] = {
        { MHD_HTTP_HEADER_CONTENT_TYPE, presentation.content_type },
        { MHD_HTTP_HEADER_CONTENT_DISPOSITION, disposition },
        { "Content-Security-Policy", presentation.policy },
        { "X-Content-Type-Options", "nosniff" },
        { "Cross-Origin-Resource-Policy", "same-origin" },
        { "Referrer-Policy", "no-referrer" },
        { "X-Robots-Tag", "noindex" },
        { MHD_HTTP_HEADER_ACCEPT_RANGES, "bytes" },
        { MHD_HTTP_HEADER_ETAG, tag },
        { MHD_HTTP_HEADER_CACHE_CONTROL,
          request->caller.may_read ? "private, max-age=31536000, immutable" : "private, no-cache" },
        { MHD_HTTP_HEADER_VARY, "Authorization, Cookie" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
}

static bool refuse_range(LsRequest *request, guint64 size)
{
    struct MHD_Response *response =
        ls_response_refusal(request, MHD_HTTP_RANGE_NOT_SATISFIABLE, "the range lies outside the file");
    g_autofree char *range = g_strdup_printf("bytes */%" G_GUINT64_FORMAT, size);
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_RANGE, range);
    return ls_reply(request, MHD_HTTP_RANGE_NOT_SATISFIABLE, response);
}

static Delivery *new_delivery(LsRequest *request, const LsServedFile *file, guint64 start, guint64 end)
{
    Delivery *delivery = g_new(Delivery, 1);
    *delivery = (Delivery){
        .request = request,
        .connection = request->connection,
        .response =
            MHD_create_response_from_callback(end - start, SEND_BYTES, give_bytes, delivery, free_delivery),
        .status = MHD_HTTP_OK,
        .for_visitor = !request->caller.may_read,
        .place = ls_files_place(NULL),
        .next = start,
        .end = end,
        .hash = end - start == file->size ? ls_hash_new() : NULL,
        .block = g_byte_array_new(),
    };
    g_strlcpy(delivery->name.text, file->sha256, sizeof delivery->name.text);
    visitors += delivery->for_visitor;
    return delivery;
}

bool ls_deliver_file(LsRequest *request, const LsServedFile *file, GError **error)
{
    if (!ls_files_are_kept())
        return ls_fail(error, LS_ERROR_NOT_FOUND, "this installation keeps no files");
    if (!request->caller.may_read && visitors >= MAX_FOR_VISITORS)
        return ls_fail(error, LS_ERROR_TRANSIENT, "too many downloads are under way");
    g_autofree char *tag = g_strdup_printf("\"%s\"", file->sha256);
    bool known = ls_request_has_cached(request, tag);
    const char *condition = ls_request_header(request, MHD_HTTP_HEADER_IF_RANGE);
    bool ranged = !known && (!condition || g_str_equal(condition, tag));
    guint64 start, end;
    LsRangeKind kind = ls_range_read(ranged ? ls_request_header(request, MHD_HTTP_HEADER_RANGE) : NULL,
                                     file->size, &start, &end);
    if (kind == LS_RANGE_OUTSIDE)
        return refuse_range(request, file->size);

    Delivery *delivery = new_delivery(request, file, start, end);
    describe(delivery->response, request, file, tag);
    if (known)
        return ls_reply(request, MHD_HTTP_NOT_MODIFIED, delivery->response);
    if (kind == LS_RANGE_PART) {
        g_autofree char *range =
            g_strdup_printf("bytes %" G_GUINT64_FORMAT "-%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT, start,
                            end - 1, file->size);
        MHD_add_response_header(delivery->response, MHD_HTTP_HEADER_CONTENT_RANGE, range);
        delivery->status = MHD_HTTP_PARTIAL_CONTENT;
    }
    ls_files_offload(read_block, go_on, delivery);
    return true;
}
