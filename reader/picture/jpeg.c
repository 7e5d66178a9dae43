#include "reader/picture/formats.h"

#include <libexif/exif-data.h>
#include <setjmp.h>
#include <stdio.h>

/* It needs FILE. */
#include <jpeglib.h>

/* Each scan of a progressive file is a pass over all its pixels. Encoders make about ten. */
#define MOST_SCANS 100

typedef struct {
    struct jpeg_decompress_struct file;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf way_out;
} Reader;

static void give_up(j_common_ptr reader)
{
    longjmp(((Reader *)reader)->way_out, 1);
}

static void say_nothing(j_common_ptr reader)
{
}

static void count_scans(j_common_ptr reader)
{
    if (((Reader *)reader)->file.input_scan_number > MOST_SCANS)
        give_up(reader);
}

static guint find_orientation(const struct jpeg_decompress_struct *file)
{
    guint orientation = 0;
    for (jpeg_saved_marker_ptr marker = file->marker_list; marker && !orientation; marker = marker->next) {
        ExifData *exif = exif_data_new_from_data(marker->data, marker->data_length);
        const ExifEntry *entry =
            exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
        if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
            orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        exif_data_unref(exif);
    }
    return orientation;
}

/* The programs that write CMYK store each ink inverted. */
static void convert_inks(LsPixels *pixels)
{
    for (LsPixel *ink = pixels->at; ink < pixels->at + ls_pixels_count(pixels); ink++)
        *ink = (LsPixel){ ink->red * ink->alpha / 255, ink->green * ink->alpha / 255,
                          ink->blue * ink->alpha / 255, 255 };
}

static bool read_file(struct jpeg_decompress_struct *file, LsDecoded *decoded, GError **error)
{
    jpeg_save_markers(file, JPEG_APP0 + 1, G_MAXUINT16);
    jpeg_read_header(file, true);
    if (!ls_pixels_check_size(file->image_width, file->image_height, error))
        return false;
    decoded->orientation = find_orientation(file);
    bool has_inks = file->num_components == 4;
    file->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    /* Leaving out detail that will not be kept is far quicker than shrinking. */
    while (file->scale_denom < 8 &&
           MIN(file->image_width, file->image_height) / file->scale_denom >= 2 * LS_READING_WIDTH)
        file->scale_denom *= 2;

    jpeg_start_decompress(file);
    decoded->pixels = ls_pixels_new(file->output_width, file->output_height);
    while (file->output_scanline < file->output_height) {
        JSAMPROW row = (JSAMPROW)&decoded->pixels.at[(size_t)file->output_scanline * file->output_width];
        jpeg_read_scanlines(file, &row, 1);
    }
    if (has_inks)
        convert_inks(&decoded->pixels);
    decoded->lossy = true;
    decoded->portable = !has_inks && !file->progressive_mode && !file->arith_code && file->scale_denom == 1 &&
                        decoded->orientation <= 1 && file->err->num_warnings == 0;
    return true;
}

static bool try_reading(Reader *reader, GBytes *file, LsDecoded *decoded, GError **error)
{
    if (setjmp(reader->way_out))
        return ls_picture_fail(error, "the JPEG is damaged");
    jpeg_create_decompress(&reader->file);
    reader->file.progress = &reader->progress;
    jpeg_mem_src(&reader->file, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return read_file(&reader->file, decoded, error);
}

bool ls_decode_jpeg(GBytes *file, LsDecoded *decoded, GError **error)
{
    Reader reader = { .progress.progress_monitor = count_scans };
    reader.file.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = give_up;
    reader.errors.output_message = say_nothing;
    bool ok = try_reading(&reader, file, decoded, error);
    jpeg_destroy_decompress(&reader.file);
    return ok;
}

/* Only a lack of memory can fail it, and then the library ends the process. */
GBytes *ls_encode_jpeg(const LsPixels *pixels, int quality, bool sharp)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct file = { .err = jpeg_std_error(&errors) };
    unsigned char *bytes = NULL;
    unsigned long length = 0;
    jpeg_create_compress(&file);
    jpeg_mem_dest(&file, &bytes, &length);
    file.image_width = pixels->width;
    file.image_height = pixels->height;
    file.input_components = sizeof(LsPixel);
    file.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&file);
    jpeg_set_quality(&file, quality, true);
    file.optimize_coding = true;
    if (sharp)
        file.comp_info[0].h_samp_factor = file.comp_info[0].v_samp_factor = 1;

    jpeg_start_compress(&file, true);
    while (file.next_scanline < file.image_height) {
        JSAMPROW row = (JSAMPROW)&pixels->at[(size_t)file.next_scanline * pixels->width];
        jpeg_write_scanlines(&file, &row, 1);
    }
    jpeg_finish_compress(&file);
    jpeg_destroy_compress(&file);
    return g_bytes_new_with_free_func(bytes, length, free, bytes);
}
