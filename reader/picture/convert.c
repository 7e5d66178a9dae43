#include "reader/picture/convert.h"

#include "reader/picture/formats.h"

#include <math.h>

enum {
    READING_PIXELS = 4 * 1000 * 1000, /* of a tall chart or screenshot */
    GALLERY_WIDTH = 720,
    THUMBNAIL_SIDE = 160,
    ICON_SIDE = 64,
    PHOTO_QUALITY = 68,
    DRAWING_QUALITY = 70,
    SMALL_BYTES = 12 << 10, /* too few to be worth any loss */
};

static GBytes *read_data_address(GBytes *address)
{
    size_t length = 0;
    const char *start = g_bytes_get_data(address, &length);
    g_autofree char *text = g_strndup(start, length);
    const char *comma = strchr(text, ',');
    GBytes *plain = comma ? g_uri_unescape_bytes(comma + 1, -1, NULL, NULL) : NULL;
    if (!plain || !g_strstr_len(text, comma - text, ";base64"))
        return plain ? plain : g_bytes_new(NULL, 0);
    g_autoptr(GBytes) encoded = plain;
    guint8 *bytes = g_malloc(g_bytes_get_size(encoded) + 3);
    length = g_bytes_get_size(encoded) == 0
                 ? 0
                 : g_base64_decode_step(g_bytes_get_data(encoded, NULL), g_bytes_get_size(encoded), bytes,
                                        &(int){ 0 }, &(guint){ 0 });
    return g_bytes_new_take(bytes, length);
}

static void shrink_by(LsPixels *pixels, double factor)
{
    if (factor < 1)
        ls_pixels_shrink(pixels, (LsArea){ 0, 0, pixels->width, pixels->height },
                         (guint)MAX(lround(pixels->width * factor), 1),
                         (guint)MAX(lround(pixels->height * factor), 1));
}

/* Takes @bytes. */
static LsRendition rendition_of(const LsPixels *pixels, GBytes *bytes)
{
    return (LsRendition){ bytes, pixels->width, pixels->height };
}

static LsRendition make_icon(LsPixels *pixels)
{
    shrink_by(pixels, (double)ICON_SIDE / MAX(pixels->width, pixels->height));
    return rendition_of(pixels, ls_encode_png(pixels));
}

/* A square from the middle, or from near the top of a tall picture, where faces and headings are. */
static LsRendition make_thumbnail(LsPixels *pixels)
{
    guint side = MIN(pixels->width, pixels->height);
    ls_pixels_shrink(
        pixels,
        (LsArea){ (pixels->width - side) / 2, MIN((pixels->height - side) / 4, side / 4), side, side },
        MIN(side, THUMBNAIL_SIDE), MIN(side, THUMBNAIL_SIDE));
    ls_pixels_flatten(pixels);
    return rendition_of(pixels, ls_encode_jpeg(pixels, DRAWING_QUALITY, false));
}

/* Whether @exact, which loses nothing, is worth its size beside @lossy. */
static bool is_worth_it(GBytes *exact, GBytes *lossy)
{
    size_t size = g_bytes_get_size(exact);
    return size <= SMALL_BYTES || size <= MIN(g_bytes_get_size(lossy) / 5 * 6, LS_PICTURE_MAX_OUTPUT);
}

/* Text and diagrams are mostly runs of one colour, which photographs hardly have. */
static bool is_drawing(const LsPixels *pixels)
{
    size_t repeats = 0;
    for (size_t i = 1; i < ls_pixels_count(pixels); i++)
        repeats += memcmp(&pixels->at[i], &pixels->at[i - 1], sizeof(LsPixel)) == 0;
    return repeats > ls_pixels_count(pixels) / 2;
}

static GBytes *encode(const LsPixels *pixels, bool lossy)
{
    if (lossy || !is_drawing(pixels))
        return ls_encode_jpeg(pixels, PHOTO_QUALITY, false);
    g_autoptr(GBytes) jpeg = ls_encode_jpeg(pixels, DRAWING_QUALITY, true);
    g_autoptr(GBytes) png = ls_encode_png(pixels);
    return g_bytes_ref(is_worth_it(png, jpeg) ? png : jpeg);
}

static LsRendition make_for_reading(GBytes *file, LsDecoded *decoded, guint photo_width)
{
    LsPixels *pixels = &decoded->pixels;
    const LsPixels original = *pixels;
    bool may_stay = decoded->portable && pixels->width <= 2 * LS_READING_WIDTH &&
                    ls_pixels_count(pixels) <= READING_PIXELS;
    if (may_stay && decoded->animated && g_bytes_get_size(file) <= LS_PICTURE_MAX_OUTPUT)
        return rendition_of(&original, g_bytes_ref(file));

    double to_fit = sqrt(READING_PIXELS / (double)ls_pixels_count(pixels));
    double width = is_drawing(pixels) ? LS_READING_WIDTH : photo_width;
    shrink_by(pixels, MIN(width / pixels->width, to_fit));
    may_stay &= !ls_pixels_flatten(pixels);
    g_autoptr(GBytes) bytes = encode(pixels, decoded->lossy);
    if (may_stay && is_worth_it(file, bytes))
        return rendition_of(&original, g_bytes_ref(file));
    while (g_bytes_get_size(bytes) > LS_PICTURE_MAX_OUTPUT) {
        shrink_by(pixels, M_SQRT1_2);
        g_bytes_unref(bytes);
        bytes = encode(pixels, decoded->lossy);
    }
    guint density = decoded->doubled ? 2 : 1;
    return (LsRendition){ g_steal_pointer(&bytes), MAX(pixels->width / density, 1),
                          MAX(pixels->height / density, 1) };
}

LsRendition ls_picture_convert(GBytes *picture, LsPictureUse use, GError **error)
{
    g_autoptr(GBytes) file =
        LS_BYTES_HAVE(picture, 0, "data:") ? read_data_address(picture) : g_bytes_ref(picture);
    g_auto(LsDecoded) decoded = { 0 };
    if (!ls_decode(file, &decoded, error))
        return (LsRendition){ 0 };
    ls_pixels_orient(&decoded.pixels, decoded.orientation);
    if (use == LS_PICTURE_FOR_ICON)
        return make_icon(&decoded.pixels);
    if (use == LS_PICTURE_FOR_THUMBNAIL)
        return make_thumbnail(&decoded.pixels);
    return make_for_reading(file, &decoded, use == LS_PICTURE_FOR_GALLERY ? GALLERY_WIDTH : LS_READING_WIDTH);
}
