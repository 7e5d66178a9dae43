#include "reader/picture/formats.h"

#include <avif/avif.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(avifDecoder, avifDecoderDestroy)

static bool read_frame(avifDecoder *decoder, LsPixels *pixels)
{
    if (avifDecoderNextImage(decoder) != AVIF_RESULT_OK)
        return false;
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, decoder->image);
    *pixels = ls_pixels_new(rgb.width, rgb.height);
    rgb.depth = 8;
    rgb.pixels = (guint8 *)pixels->at;
    rgb.rowBytes = rgb.width * sizeof(LsPixel);
    return avifImageYUVToRGB(decoder->image, &rgb) == AVIF_RESULT_OK;
}

bool ls_decode_avif(GBytes *file, LsDecoded *decoded, GError **error)
{
    static const guint orientations[] = { 1, 8, 3, 6 }; /* by quarter turns to the left */
    g_autoptr(avifDecoder) decoder = avifDecoderCreate();
    decoder->strictFlags = AVIF_STRICT_DISABLED;
    /* This also holds a frame that is larger than the file says. */
    decoder->imageSizeLimit = LS_PICTURE_MAX_PIXELS;
    if (avifDecoderSetIOMemory(decoder, g_bytes_get_data(file, NULL), g_bytes_get_size(file)) !=
            AVIF_RESULT_OK ||
        avifDecoderParse(decoder) != AVIF_RESULT_OK)
        return ls_picture_fail(error, "the AVIF is damaged, or has too many pixels");
    if (!ls_pixels_check_size(decoder->image->width, decoder->image->height, error))
        return false;
    if (!read_frame(decoder, &decoded->pixels))
        return ls_picture_fail(error, "the AVIF is damaged");
    if (decoder->image->transformFlags & AVIF_TRANSFORM_IROT)
        decoded->orientation = orientations[decoder->image->irot.angle % G_N_ELEMENTS(orientations)];
    decoded->lossy = true;
    return true;
}
