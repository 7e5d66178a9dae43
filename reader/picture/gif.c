/* Only the first frame is decoded. DGifSlurp() would keep them all, and a small file can have thousands. */
#include "reader/picture/formats.h"

#include <gif_lib.h>

typedef struct {
    const guint8 *at;
    size_t left;
} Input;

static int read_input(GifFileType *gif, GifByteType *into, int wanted)
{
    Input *input = gif->UserData;
    size_t count = MIN((size_t)wanted, input->left);
    memcpy(into, input->at, count);
    *input = (Input){ input->at + count, input->left - count };
    return (int)count;
}

static void close_gif(GifFileType *gif)
{
    DGifCloseFile(gif, NULL);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GifFileType, close_gif)

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control)
{
    int code = 0;
    GifByteType *block = NULL;
    bool ok = DGifGetExtension(gif, &code, &block) == GIF_OK;
    if (ok && block && code == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, control);
    while (ok && block)
        ok = DGifGetExtensionNext(gif, &block) == GIF_OK;
    return ok;
}

static bool find_frame(GifFileType *gif, GraphicsControlBlock *control)
{
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif, &type) == GIF_OK && type == EXTENSION_RECORD_TYPE)
        if (!read_extension(gif, control))
            return false;
    return type == IMAGE_DESC_RECORD_TYPE;
}

static bool read_row(GifFileType *gif, int y, int transparent, GifPixelType *row, LsPixels *canvas)
{
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!map || DGifGetLine(gif, row, frame->Width) != GIF_OK)
        return false;
    LsPixel *to = &canvas->at[(size_t)(frame->Top + y) * canvas->width + frame->Left];
    for (int x = 0; x < frame->Width; x++)
        if (row[x] != transparent && row[x] < map->ColorCount)
            to[x] = (LsPixel){ map->Colors[row[x]].Red, map->Colors[row[x]].Green, map->Colors[row[x]].Blue,
                               255 };
    return true;
}

static bool read_frame(GifFileType *gif, int transparent, LsPixels *canvas)
{
    /* The last pass is the only one of a frame that is not interlaced. */
    static const struct {
        int first, step;
    } passes[] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 }, { 0, 1 } };
    g_autofree GifPixelType *row = g_malloc(gif->Image.Width);
    bool interlaced = gif->Image.Interlace;
    for (int pass = interlaced ? 0 : 4; pass < (interlaced ? 4 : 5); pass++)
        for (int y = passes[pass].first; y < gif->Image.Height; y += passes[pass].step)
            if (!read_row(gif, y, transparent, row, canvas))
                return false;
    return true;
}

bool ls_decode_gif(GBytes *file, LsDecoded *decoded, GError **error)
{
    Input input = { g_bytes_get_data(file, NULL), g_bytes_get_size(file) };
    GraphicsControlBlock control = { .TransparentColor = NO_TRANSPARENT_COLOR };
    g_autoptr(GifFileType) gif = DGifOpen(&input, read_input, NULL);
    if (!gif || !find_frame(gif, &control) || DGifGetImageDesc(gif) != GIF_OK || gif->Image.Width == 0)
        return ls_picture_fail(error, "the GIF is damaged");
    /* As in a browser, the canvas grows to hold the first frame. */
    guint width = MAX(gif->SWidth, gif->Image.Left + gif->Image.Width);
    guint height = MAX(gif->SHeight, gif->Image.Top + gif->Image.Height);
    if (!ls_pixels_check_size(width, height, error))
        return false;
    decoded->pixels = ls_pixels_new(width, height);
    if (!read_frame(gif, control.TransparentColor, &decoded->pixels))
        return ls_picture_fail(error, "the GIF is damaged");
    decoded->animated = find_frame(gif, &control);
    decoded->portable = true;
    return true;
}
