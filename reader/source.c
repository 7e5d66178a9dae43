#include "reader/source.h"

#include "common/errand.h"
#include "common/error.h"
#include "common/text.h"
#include "files/store.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#define GZIP "application/gzip"
#define PDF "application/pdf"

enum {
    /* Bytes that will not shrink are stored in blocks, each with a header. */
    BLOCK_BYTES = 65535,
    BLOCK_HEADER_BYTES = 5,
    GZIP_WRAPPER_BYTES = 18,
    THREADS = 8, /* for each lane. They mostly wait for the disk, which syncs for several at once */
    MAX_DOCUMENT_BYTES = 64 << 20,
};

typedef struct {
    Ls__Source message; /* first, so that an array of these is an array of those */
    GBytes *bytes;
    char *url;
    LsSources *owner;
} Source;

struct LsSources {
    LsLane lane;
    GPtrArray *all;
    guint packing;
    bool stored;
    Ls__ContentFetched *page; /* once they are to be stored */
    void (*done)(void *data);
    void *data;
};

/* A page's text waits for its source, so a save must not queue behind an import or behind pictures. */
static LsErrandPool pools[LS_LANES] = { [LS_LANE_LIVE] = { THREADS }, [LS_LANE_BULK] = { THREADS } };

static void free_source(void *data)
{
    g_autofree Source *source = data;
    g_bytes_unref(source->bytes);
    g_free(source->url);
    g_free(source->message.file);
    g_free(source->message.media_type);
    g_free(source->message.charset);
}

LsSources *ls_sources_new(LsLane lane)
{
    LsSources *sources = g_rc_box_new0(LsSources);
    sources->lane = lane;
    sources->all = g_ptr_array_new_with_free_func(free_source);
    return sources;
}

static void clear_sources(void *sources)
{
    g_ptr_array_unref(((LsSources *)sources)->all);
}

void ls_sources_free(LsSources *sources)
{
    if (sources)
        g_rc_box_release_full(sources, clear_sources);
}

/* A PDF is compressed already, and can be viewed as it is. */
static bool stays_plain(const Source *source)
{
    return g_str_equal(source->message.media_type, PDF);
}

static bool put(Source *source, GError **error)
{
    size_t length;
    const void *bytes = g_bytes_get_data(source->bytes, &length);
    source->message.file = ls_files_put(bytes, length, stays_plain(source) ? PDF : GZIP, "source", error);
    if (source->message.file)
        source->message.file->url = source->url;
    return source->message.file != NULL;
}

static void put_all(void *data)
{
    LsSources *sources = data;
    if (ls_files_nearly_full())
        return;
    g_autoptr(GError) error = NULL;
    guint count = 0;
    while (count < sources->all->len && put(sources->all->pdata[count], &error))
        count++;
    sources->stored = !error;
    if (sources->stored)
        return;
    g_warning("a page goes without its source: %s", error->message);
    while (count-- > 0)
        ls_files_abandon(((Source *)sources->all->pdata[count])->message.file->sha256);
}

static void on_put(void *data)
{
    LsSources *sources = data;
    if (sources->stored) {
        sources->page->sources = (Ls__Source **)sources->all->pdata;
        sources->page->n_sources = sources->all->len;
    }
    sources->done(sources->data);
}

static void put_when_packed(LsSources *sources)
{
    if (sources->page && sources->packing == 0)
        ls_errand_run(&pools[sources->lane], (LsErrand){ put_all, on_put, sources });
}

/* Every page is packed, and few are unpacked. ISA-L takes 40% of libdeflate's time, for 6% more bytes. */
static void pack(void *data)
{
    Source *source = data;
    g_autoptr(GBytes) plain = source->bytes;
    size_t length = g_bytes_get_size(plain);
    size_t room = length + (length / BLOCK_BYTES + 1) * BLOCK_HEADER_BYTES + GZIP_WRAPPER_BYTES;
    void *packed = g_malloc(room);
    g_autofree void *workspace = g_malloc(ISAL_DEF_LVL2_DEFAULT);
    g_autofree struct isal_zstream *stream = g_new(struct isal_zstream, 1);
    isal_deflate_stateless_init(stream);
    stream->level = 2;
    stream->level_buf = workspace;
    stream->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream->gzip_flag = IGZIP_GZIP;
    stream->next_in = (guint8 *)g_bytes_get_data(plain, NULL);
    stream->avail_in = (guint32)length;
    stream->next_out = packed;
    stream->avail_out = (guint32)room;
    int status = isal_deflate_stateless(stream);
    g_assert(status == COMP_OK);
    source->bytes = g_bytes_new_take(g_realloc(packed, stream->total_out), stream->total_out);
}

static void on_packed(void *source)
{
    LsSources *sources = ((Source *)source)->owner;
    sources->packing--;
    put_when_packed(sources);
    ls_sources_free(sources);
}

void ls_sources_add(LsSources *sources, const LsDocument *document, bool cut)
{
    if (!ls_files_are_kept())
        return;
    Source *source = g_new(Source, 1);
    *source = (Source){ LS__SOURCE__INIT, g_bytes_new(document->bytes, document->length),
                        g_strdup(ls_text_or(document->url, "")) };
    source->message.media_type = g_strdup(ls_text_or(document->media_type, ""));
    source->message.charset = g_strdup(ls_text_or(document->charset, ""));
    source->message.size = (guint32)document->length;
    source->message.cut = cut;
    g_ptr_array_add(sources->all, source);
    if (stays_plain(source))
        return;
    sources->packing++;
    source->owner = g_rc_box_acquire(sources);
    ls_errand_run(&pools[sources->lane], (LsErrand){ pack, on_packed, source });
}

void ls_sources_store(LsSources *sources, Ls__ContentFetched *page, void (*done)(void *data), void *data)
{
    if (sources->all->len == 0) {
        done(data);
        return;
    }
    sources->page = page;
    sources->done = done;
    sources->data = data;
    put_when_packed(sources);
}

GBytes *ls_source_read(const Ls__Source *source, GError **error)
{
    g_autoptr(GBytes) stored = ls_files_read(source->file->sha256, error);
    if (!stored || source->size == 0 || !g_str_equal(source->file->media_type, GZIP))
        return g_steal_pointer(&stored);
    size_t size = MIN(source->size, MAX_DOCUMENT_BYTES);
    g_autofree void *plain = g_malloc(size);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    g_assert(decompressor);
    enum libdeflate_result result = libdeflate_gzip_decompress(decompressor, g_bytes_get_data(stored, NULL),
                                                               g_bytes_get_size(stored), plain, size, NULL);
    libdeflate_free_decompressor(decompressor);
    if (result == LIBDEFLATE_SUCCESS)
        return g_bytes_new_take(g_steal_pointer(&plain), size);
    ls_fail(error, LS_ERROR_NOT_FOUND, "the file %s is not the source that its event describes",
            source->file->sha256);
    return NULL;
}

LsDocument ls_source_document(const Ls__Source *source, GBytes *bytes)
{
    return (LsDocument){ g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                         ls_text_or(source->file->url, NULL), ls_text_or(source->media_type, NULL),
                         ls_text_or(source->charset, NULL) };
}
