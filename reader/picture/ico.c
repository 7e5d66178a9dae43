/* An ICO is a directory of icons, each a PNG or a bitmap that is followed by a mask of one bit a pixel. */
#include "reader/picture/formats.h"

enum {
    DIRECTORY_START = 6,
    ENTRY_BYTES = 16,
    LEAST_HEADER_BYTES = 40,
    MAX_SIDE = 256,
};

typedef struct {
    GBytes *bytes;
    guint width, height, depth;
    size_t palette, colours, mask; /* where each begins */
} Bitmap;

/* Little-endian; 0 past the end. */
static guint32 number_at(GBytes *bytes, size_t offset, size_t length)
{
    const guint8 *at = g_bytes_get_region(bytes, 1, offset, length);
    guint32 number = 0;
    for (size_t i = 0; at && i < length; i++)
        number |= (guint32)at[i] << 8 * i;
    return number;
}

/* The widest, and of those the one with most colours. NULL if none lies within the file. */
static GBytes *find_best(GBytes *file)
{
    guint best = 0;
    size_t start = 0;
    size_t size = g_bytes_get_size(file);
    for (size_t i = 0; i < number_at(file, 4, 2); i++) {
        size_t entry = DIRECTORY_START + i * ENTRY_BYTES;
        guint width = number_at(file, entry, 1);
        guint merit = (width ? width : MAX_SIDE) << 16 | number_at(file, entry + 6, 2);
        size_t offset = number_at(file, entry + 12, 4);
        if (merit > best && offset > 0 && offset < size) {
            best = merit;
            start = offset;
        }
    }
    return best ? g_bytes_new_from_bytes(file, start, size - start) : NULL;
}

static size_t row_bytes(guint width, guint depth)
{
    return ((size_t)width * depth + 31) / 32 * 4;
}

static bool read_header(GBytes *bytes, Bitmap *bitmap)
{
    size_t header = number_at(bytes, 0, 4);
    guint width = number_at(bytes, 4, 4);
    guint height = number_at(bytes, 8, 4) / 2;
    guint depth = number_at(bytes, 14, 2);
    bool compressed = number_at(bytes, 16, 4) != 0;
    bool known_depth = depth == 1 || depth == 4 || depth == 8 || depth == 24 || depth == 32;
    if (header < LEAST_HEADER_BYTES || header > g_bytes_get_size(bytes) || compressed || !known_depth ||
        width == 0 || width > MAX_SIDE || height == 0 || height > MAX_SIDE)
        return false;
    guint used = number_at(bytes, 32, 4);
    size_t entries = depth > 8 ? 0 : used > 0 && used < 1U << depth ? used : 1U << depth;
    size_t colours = header + 4 * entries;
    *bitmap =
        (Bitmap){ bytes, width, height, depth, header, colours, colours + height * row_bytes(width, depth) };
    return bitmap->mask <= g_bytes_get_size(bytes);
}

/* Rows are stored from the bottom up, and the first pixel of a byte is in its highest bits. */
static guint32 sample_at(const Bitmap *bitmap, size_t plane, guint depth, guint x, guint y)
{
    size_t bit = (size_t)x * depth;
    size_t offset = plane + (bitmap->height - 1 - y) * row_bytes(bitmap->width, depth) + bit / 8;
    if (depth >= 8)
        return number_at(bitmap->bytes, offset, depth / 8);
    return number_at(bitmap->bytes, offset, 1) >> (8 - depth - bit % 8) & ((1U << depth) - 1);
}

static void read_bitmap(const Bitmap *bitmap, LsPixels *pixels)
{
    bool has_alpha = false;
    for (guint i = 0; i < ls_pixels_count(pixels); i++) {
        guint32 colour =
            sample_at(bitmap, bitmap->colours, bitmap->depth, i % pixels->width, i / pixels->width);
        if (bitmap->depth <= 8)
            colour = number_at(bitmap->bytes, bitmap->palette + 4 * (size_t)colour, 3);
        pixels->at[i] = (LsPixel){ (guint8)(colour >> 16), (guint8)(colour >> 8), (guint8)colour,
                                   (guint8)(colour >> 24) };
        has_alpha |= pixels->at[i].alpha > 0;
    }
    for (guint i = 0; !has_alpha && i < ls_pixels_count(pixels); i++)
        pixels->at[i].alpha =
            sample_at(bitmap, bitmap->mask, 1, i % pixels->width, i / pixels->width) ? 0 : 255;
}

bool ls_decode_ico(GBytes *file, LsDecoded *decoded, GError **error)
{
    g_autoptr(GBytes) icon = find_best(file);
    if (icon && g_strcmp0(ls_rendition_media_type(icon), "image/png") == 0) {
        bool ok = ls_decode_png(icon, decoded, error);
        decoded->portable = false;
        return ok;
    }
    Bitmap bitmap;
    if (!icon || !read_header(icon, &bitmap))
        return ls_picture_fail(error, "the ICO is damaged");
    decoded->pixels = ls_pixels_new(bitmap.width, bitmap.height);
    read_bitmap(&bitmap, &decoded->pixels);
    return true;
}
