#include "services/fetcher/pictures/fill.h"

#include "common/error.h"
#include "common/loop.h"
#include "common/url.h"
#include "files/store.h"
#include "reader/picture.h"
#include "services/fetcher/fetch.h"

enum {
    AT_ONCE = 2,       /* so that one is downloaded while another is decoded */
    MOST_SILENCES = 3, /* of one host, after which its other pictures wait for the next attempt */
    /* The few pages that need more than this have most of a library's pictures. */
    GALLERY_BYTES = 400 * 1000,
};

typedef struct {
    LsAlbum *album;
    LsLane lane;
    guint next;
    guint busy;
    bool thumbnail_begun;
    GPtrArray *silences; /* a host's name for each */
    GTimeSpan asked;
    LsAlbumFilled done;
    void *data;
} Filling;

/* One slot on its way. */
typedef struct {
    Filling *filling;
    LsSlot *slot;
    guint width, height;
    const LsFile *cover; /* of a thumbnail */
    GBytes *cover_bytes;
    GError *cover_error;
} Errand;

static void advance(void *data);

static void end_later(void *data)
{
    g_autofree Errand *errand = data;
    errand->filling->busy--;
    advance(errand->filling);
}

/* Through the main loop, since a step may fail before the call that began it has returned. */
static void miss(Errand *errand, const char *problem, bool passing)
{
    ls_album_miss(errand->filling->album, errand->slot, problem, passing);
    ls_loop_later(0, end_later, errand);
}

static void on_stored(LsFile *stored, const GError *error, void *data)
{
    Errand *errand = data;
    g_autofree LsFile *file = stored;
    if (!file) {
        miss(errand, error->message, true);
        return;
    }
    file->width = errand->width;
    file->height = errand->height;
    ls_album_keep(errand->filling->album, errand->slot, file);
    end_later(errand);
}

static void on_read(const LsRendition *rendition, const GError *error, void *data)
{
    Errand *errand = data;
    if (!rendition) {
        miss(errand, error->message, error->code == LS_ERROR_TRANSIENT);
        return;
    }
    errand->width = rendition->width;
    errand->height = rendition->height;
    ls_files_put_later(rendition->bytes, ls_rendition_media_type(rendition->bytes), errand->slot->file.role,
                       on_stored, errand);
}

static LsPictureUse use_of(const Errand *errand)
{
    if (errand->cover)
        return LS_PICTURE_FOR_THUMBNAIL;
    if (ls_slot_is(errand->slot, LS_ROLE_ICON))
        return LS_PICTURE_FOR_ICON;
    return ls_album_size(errand->filling->album) < GALLERY_BYTES ? LS_PICTURE_FOR_READING
                                                                 : LS_PICTURE_FOR_GALLERY;
}

static void read_picture(Errand *errand, GBytes *picture)
{
    ls_picture_read(picture, use_of(errand), errand->filling->lane, on_read, errand);
}

static void on_fetched(const LsFetchResult *result, void *data)
{
    Errand *errand = data;
    Filling *filling = errand->filling;
    const LsReading *reading = result->reading;
    if (!reading->error) {
        g_autoptr(GBytes) picture = g_bytes_new(result->picture->str, result->picture->len);
        read_picture(errand, picture);
        return;
    }
    guint status = reading->fetched.http_status;
    if (reading->passing && status == 0)
        g_ptr_array_add(filling->silences, ls_url_host(errand->slot->file.url));
    filling->asked = MAX(filling->asked, result->retry_after);
    g_autofree char *gone = reading->outcome == LS_OUTCOME_GONE
                                ? g_strdup_printf("the site no longer has it (HTTP %u)", status)
                                : NULL;
    miss(errand, gone ? gone : reading->error, reading->passing);
}

static bool is_silent(const Filling *filling, const char *url)
{
    g_autofree char *host = ls_url_host(url);
    guint count = 0;
    for (guint i = 0; i < filling->silences->len; i++)
        count += g_str_equal(filling->silences->pdata[i], host);
    return count >= MOST_SILENCES;
}

static Errand *begin_errand(Filling *filling, LsSlot *slot)
{
    filling->busy++;
    return g_memdup2(&(Errand){ filling, slot }, sizeof(Errand));
}

static void begin_slot(Filling *filling, LsSlot *slot)
{
    Errand *errand = begin_errand(filling, slot);
    if (ls_album_size(filling->album) >= LS_ALBUM_MAX_BYTES)
        miss(errand, "the page's other pictures take all the room that a page has", false);
    else if (ls_files_nearly_full())
        miss(errand, "the disk is nearly full", true);
    else if (slot->embedded)
        read_picture(errand, slot->embedded);
    else if (!g_str_has_prefix(slot->file.url, "http://") && !g_str_has_prefix(slot->file.url, "https://"))
        miss(errand, "it has no web address", false);
    else if (is_silent(filling, slot->file.url))
        miss(errand, "the site does not answer", true);
    else
        ls_fetch_picture(filling->album->link, slot->file.url, filling->lane, on_fetched, errand);
}

static void load_cover(void *data)
{
    Errand *errand = data;
    errand->cover_bytes = ls_files_read(errand->cover->sha256, &errand->cover_error);
}

static void on_cover_loaded(void *data)
{
    Errand *errand = data;
    g_autoptr(GBytes) bytes = errand->cover_bytes;
    g_autoptr(GError) error = errand->cover_error;
    if (bytes)
        read_picture(errand, bytes);
    else
        miss(errand, error->message, error->code == LS_ERROR_TRANSIENT);
}

static void begin_thumbnail(Filling *filling)
{
    filling->thumbnail_begun = true;
    const LsFile *cover = ls_album_cover(filling->album);
    if (!cover)
        return;
    Errand *errand = begin_errand(filling, ls_album_add(filling->album, LS_ROLE_THUMBNAIL, ""));
    errand->cover = cover;
    ls_files_offload(load_cover, on_cover_loaded, errand);
}

static void begin_slots(Filling *filling)
{
    const GPtrArray *slots = filling->album->slots;
    for (; filling->next < slots->len && filling->busy < AT_ONCE; filling->next++) {
        LsSlot *slot = slots->pdata[filling->next];
        const LsSlot *preferred = slot->is_fallback ? slots->pdata[filling->next - 1] : NULL;
        if (preferred && !ls_slot_is_settled(preferred))
            return;
        if (!ls_slot_is_settled(slot) && !(preferred && ls_slot_is_kept(preferred)))
            begin_slot(filling, slot);
    }
}

static void advance(void *data)
{
    Filling *filling = data;
    if (!filling->thumbnail_begun)
        begin_slots(filling);
    if (filling->busy == 0 && !filling->thumbnail_begun)
        begin_thumbnail(filling);
    if (filling->busy > 0)
        return;
    filling->done(filling->album, filling->asked, filling->data);
    g_ptr_array_unref(filling->silences);
    g_free(filling);
}

static void open_files(void *data)
{
    ls_album_open_files(((Filling *)data)->album);
}

void ls_album_fill(LsAlbum *album, LsLane lane, LsAlbumFilled done, void *data)
{
    Filling *filling = g_new(Filling, 1);
    *filling = (Filling){ album, lane, .silences = g_ptr_array_new_with_free_func(g_free), .done = done,
                          .data = data };
    ls_files_offload(open_files, advance, filling);
}
