#include "reader/picture/pixels.h"

#include <math.h>

enum {
    LIGHT = 200, /* a channel of what cannot be made out on white */
    DARK_GROUND = 40,
};

bool ls_picture_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(g_quark_from_static_string("ls-picture"), 0, format, arguments));
    va_end(arguments);
    return false;
}

bool ls_pixels_check_size(guint64 width, guint64 height, GError **error)
{
    if (width == 0 || height == 0)
        return ls_picture_fail(error, "it has no pixels");
    if (width > LS_PICTURE_MAX_SIDE || height > LS_PICTURE_MAX_SIDE)
        return ls_picture_fail(error, "it has more than %d pixels on a side", LS_PICTURE_MAX_SIDE);
    return width * height <= LS_PICTURE_MAX_PIXELS ||
           ls_picture_fail(error, "it has more than %d million pixels", LS_PICTURE_MAX_PIXELS / 1000000);
}

LsPixels ls_pixels_new(guint width, guint height)
{
    return (LsPixels){ width, height, g_new0(LsPixel, (size_t)width * height) };
}

void ls_pixels_clear(LsPixels *pixels)
{
    g_clear_pointer(&pixels->at, g_free);
}

/* Shrinking: each new pixel is the mean of the old ones that it covers, weighed by how opaque they are. */

typedef float Sum __attribute__((vector_size(4 * sizeof(float))));

typedef struct {
    guint first, end;
    double from, to;
} Cover;

static Cover cover(guint index, guint new_length, guint old_length)
{
    double from = (double)index * old_length / new_length;
    double to = (double)(index + 1) * old_length / new_length;
    return (Cover){ (guint)from, MIN((guint)ceil(to), old_length), from, to };
}

static float share(Cover cover, guint old)
{
    return (float)((MIN(cover.to, old + 1) - MAX(cover.from, old)) / (cover.to - cover.from));
}

static void add_row(Sum *sums, const LsPixel *row, guint width, float weight)
{
    for (guint x = 0; x < width; x++)
        sums[x] += (Sum){ row[x].red, row[x].green, row[x].blue, 1 } * (weight * (float)row[x].alpha);
}

static LsPixel mean(const Sum *sums, Cover across)
{
    Sum sum = { 0 };
    for (guint x = across.first; x < across.end; x++)
        sum += sums[x] * share(across, x);
    if (sum[3] < 0.5F)
        return (LsPixel){ 0 };
    Sum colour = sum / sum[3] + 0.5F;
    return (LsPixel){ (guint8)colour[0], (guint8)colour[1], (guint8)colour[2], (guint8)(sum[3] + 0.5F) };
}

void ls_pixels_shrink(LsPixels *pixels, LsArea area, guint width, guint height)
{
    if (width == pixels->width && height == pixels->height)
        return;
    g_auto(LsPixels) old = *pixels;
    *pixels = ls_pixels_new(width, height);
    g_autofree Sum *sums = g_new(Sum, area.width);
    for (guint y = 0; y < height; y++) {
        memset(sums, 0, area.width * sizeof *sums);
        Cover down = cover(y, height, area.height);
        for (guint row = down.first; row < down.end; row++)
            add_row(sums, &old.at[(size_t)(area.top + row) * old.width + area.left], area.width,
                    share(down, row));
        for (guint x = 0; x < width; x++)
            pixels->at[(size_t)y * width + x] = mean(sums, cover(x, width, area.width));
    }
}

void ls_pixels_orient(LsPixels *pixels, guint orientation)
{
    /* Whether the stored columns and rows run backwards, and whether they change places. */
    static const struct {
        bool columns, rows, swap;
    } ways[] = {
        [2] = { .columns = true },
        [3] = { .columns = true, .rows = true },
        [4] = { .rows = true },
        [5] = { .swap = true },
        [6] = { .rows = true, .swap = true },
        [7] = { .columns = true, .rows = true, .swap = true },
        [8] = { .columns = true, .swap = true },
    };
    if (orientation < 2 || orientation >= G_N_ELEMENTS(ways))
        return;
    bool swap = ways[orientation].swap;
    g_auto(LsPixels) old = *pixels;
    *pixels = swap ? ls_pixels_new(old.height, old.width) : ls_pixels_new(old.width, old.height);
    for (size_t y = 0; y < old.height; y++) {
        size_t row = ways[orientation].rows ? old.height - 1 - y : y;
        for (size_t x = 0; x < old.width; x++) {
            size_t column = ways[orientation].columns ? old.width - 1 - x : x;
            pixels->at[swap ? column * old.height + row : row * old.width + column] =
                old.at[y * old.width + x];
        }
    }
}

static guint8 blend(guint8 colour, guint8 alpha, guint8 ground)
{
    return (guint8)((colour * alpha + ground * (255 - alpha) + 127) / 255);
}

bool ls_pixels_flatten(LsPixels *pixels)
{
    LsPixel *end = pixels->at + ls_pixels_count(pixels);
    guint64 ink = 0;
    guint64 dark_ink = 0;
    for (const LsPixel *pixel = pixels->at; pixel < end; pixel++) {
        ink += pixel->alpha;
        dark_ink += pixel->red < LIGHT || pixel->green < LIGHT || pixel->blue < LIGHT ? pixel->alpha : 0;
    }
    guint64 opaque = 255 * (guint64)ls_pixels_count(pixels);
    if (ink == opaque)
        return false;
    /* Light lines on nothing were drawn for a dark page. */
    guint8 ground = ink < opaque / 4 && dark_ink < ink / 4 ? DARK_GROUND : 255;
    for (LsPixel *pixel = pixels->at; pixel < end; pixel++)
        *pixel =
            (LsPixel){ blend(pixel->red, pixel->alpha, ground), blend(pixel->green, pixel->alpha, ground),
                       blend(pixel->blue, pixel->alpha, ground), 255 };
    return true;
}
