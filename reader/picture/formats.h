/* The formats that are read, and the two that are written. */
#pragma once

#include "reader/picture/pixels.h"

/* The widest that a picture is kept: a column of text on a phone's dense screen, or an e-reader's page. */
#define LS_READING_WIDTH 1000

typedef struct {
    LsPixels pixels;   /* of the first frame */
    guint orientation; /* as EXIF numbers it, or 0 */
    bool lossy;
    bool animated;
    bool portable; /* any e-reader would show the file itself as just these pixels */
    bool doubled;  /* it has two pixels for each that it takes on the page */
} LsDecoded;

static inline void ls_decoded_clear(LsDecoded *decoded)
{
    ls_pixels_clear(&decoded->pixels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsDecoded, ls_decoded_clear)

/* Each fills @decoded, which must be cleared after a failure too. The first goes by what @file holds. */
bool ls_decode(GBytes *file, LsDecoded *decoded, GError **error);
bool ls_decode_avif(GBytes *file, LsDecoded *decoded, GError **error);
bool ls_decode_gif(GBytes *file, LsDecoded *decoded, GError **error);
bool ls_decode_ico(GBytes *file, LsDecoded *decoded, GError **error);
bool ls_decode_jpeg(GBytes *file, LsDecoded *decoded, GError **error);
bool ls_decode_png(GBytes *file, LsDecoded *decoded, GError **error);
bool ls_decode_svg(GBytes *file, LsDecoded *decoded, GError **error);
bool ls_decode_webp(GBytes *file, LsDecoded *decoded, GError **error);

/* @sharp keeps colour at full resolution, for text and lines. */
GBytes *ls_encode_jpeg(const LsPixels *pixels, int quality, bool sharp);
GBytes *ls_encode_png(const LsPixels *pixels);
