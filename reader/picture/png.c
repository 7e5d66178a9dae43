#include "reader/picture/formats.h"

#include <png.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(png_image, png_image_free)

#define PALETTE_SIZE 256

bool ls_decode_png(GBytes *file, LsDecoded *decoded, GError **error)
{
    g_auto(png_image) image = { .version = PNG_IMAGE_VERSION };
    if (!png_image_begin_read_from_memory(&image, g_bytes_get_data(file, NULL), g_bytes_get_size(file)))
        return ls_picture_fail(error, "the PNG is damaged");
    if (!ls_pixels_check_size(image.width, image.height, error))
        return false;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    decoded->pixels = ls_pixels_new(image.width, image.height);
    decoded->portable = true;
    return png_image_finish_read(&image, NULL, decoded->pixels.at, 0, NULL) ||
           ls_picture_fail(error, "the PNG is damaged");
}

/* Returns how many colours there are, or 0 if they do not fit in a palette. */
static guint index_colours(const LsPixels *pixels, LsPixel *palette, guint8 *indexes)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_int_hash, g_int_equal);
    guint count = 0;
    for (size_t i = 0; i < ls_pixels_count(pixels); i++) {
        LsPixel *entry = g_hash_table_lookup(known, &pixels->at[i]);
        if (!entry && count == PALETTE_SIZE)
            return 0;
        if (!entry) {
            entry = &palette[count++];
            *entry = pixels->at[i];
            g_hash_table_add(known, entry);
        }
        indexes[i] = (guint8)(entry - palette);
    }
    return count;
}

GBytes *ls_encode_png(const LsPixels *pixels)
{
    g_autofree LsPixel *palette = g_new(LsPixel, PALETTE_SIZE);
    g_autofree guint8 *indexes = g_malloc(ls_pixels_count(pixels));
    guint colours = index_colours(pixels, palette, indexes);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = pixels->width,
        .height = pixels->height,
        .format = colours > 0 ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA,
        .colormap_entries = colours,
    };
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = g_malloc(length);
    if (!png_image_write_to_memory(&image, bytes, &length, false, colours > 0 ? (void *)indexes : pixels->at,
                                   0, palette))
        g_error("writing a PNG: %s", image.message);
    return g_bytes_new_take(g_realloc(bytes, length), length);
}
