#include "reader/picture.h"

#include "common/error.h"
#include "common/text.h"
#include "reader/pool.h"
#include "reader/wire.h"

typedef struct {
    GBytes *picture;
    LsPictureDone done;
    void *data;
} Caller;

static bool is_side(guint pixels)
{
    return pixels > 0 && pixels <= LS_PICTURE_MAX_SIDE;
}

bool ls_picture_unpack(GBytes *answer, LsRendition *rendition, GError **error)
{
    g_autoptr(GVariant) value =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(LS_RENDITION_ANSWER), answer, false));
    g_autoptr(GVariant) bytes = NULL;
    const char *problem = NULL;
    g_variant_get(value, "(m&suu@ay)", &problem, &rendition->width, &rendition->height, &bytes);
    if (problem)
        return ls_fail(error, LS_ERROR_INVALID, "%.*s", (int)ls_text_fit(problem, 200), problem);
    rendition->bytes = g_variant_get_data_as_bytes(bytes);
    return (ls_rendition_media_type(rendition->bytes) && is_side(rendition->width) &&
            is_side(rendition->height) && g_bytes_get_size(rendition->bytes) <= LS_PICTURE_MAX_OUTPUT) ||
           ls_fail(error, LS_ERROR_INVALID, "the reader's answer made no sense");
}

static void on_answer(GBytes *answer, const GError *error, void *data)
{
    g_autofree Caller *caller = data;
    g_auto(LsRendition) rendition = { 0 };
    g_autoptr(GError) refusal = NULL;
    g_bytes_unref(caller->picture);
    if (answer && ls_picture_unpack(answer, &rendition, &refusal))
        caller->done(&rendition, NULL, caller->data);
    else
        caller->done(NULL, answer ? refusal : error, caller->data);
}

void ls_picture_read(GBytes *picture, LsPictureUse use, LsLane lane, LsPictureDone done, void *data)
{
    static LsPool *pool;
    if (!pool)
        pool = ls_pool_new("lifestream-picture-reader", "picture", LS_WIRE_MAX_ANSWER);
    ls_pool_ask(pool, g_bytes_new(&(guint8){ use }, 1), g_bytes_get_data(picture, NULL),
                g_bytes_get_size(picture), lane, on_answer,
                g_memdup2(&(Caller){ g_bytes_ref(picture), done, data }, sizeof(Caller)));
}
