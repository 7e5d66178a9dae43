#include "reader/picture/convert.h"
#include "reader/picture.h"
#include "reader/picture/formats.h"

#include <avif/avif.h>
#include <png.h>
#include <webp/encode.h>

#define LITERAL(text) g_bytes_new_static(text, sizeof(text) - 1)
#define RED ((LsPixel){ 255, 0, 0, 255 })
#define BLUE ((LsPixel){ 0, 0, 255, 255 })
#define WHITE ((LsPixel){ 255, 255, 255, 255 })
#define CLEAR ((LsPixel){ 0 })

/* One red pixel on a canvas of the given size, whose sides are two bytes each. */
#define GIF_HEAD(size)       \
    "GIF89a" size "\x80\0\0" \
    "\xff\0\0"               \
    "\0\0\xff"
#define GIF_FRAME            \
    "\x2c\0\0\0\0\1\0\1\0\0" \
    "\2\2\x44\1\0"

/* @mark in its top left quarter. */
static LsPixels flag(guint width, guint height, LsPixel mark, LsPixel ground)
{
    LsPixels pixels = ls_pixels_new(width, height);
    for (guint i = 0; i < width * height; i++)
        pixels.at[i] = i % width < width / 2 && i / width < height / 2 ? mark : ground;
    return pixels;
}

static GBytes *flag_png(guint width, guint height, LsPixel mark, LsPixel ground)
{
    g_auto(LsPixels) pixels = flag(width, height, mark, ground);
    return ls_encode_png(&pixels);
}

static GBytes *flag_jpeg(guint8 orientation)
{
    char exif[] = "\xff\xd8\xff\xe1\0\x22"
                  "Exif\0\0"
                  "MM\0*\0\0\0\x08"
                  "\0\1"
                  "\x01\x12\0\3\0\0\0\1\0?\0\0"
                  "\0\0\0\0";
    *(char *)memchr(exif, '?', sizeof exif) = (char)orientation;
    g_auto(LsPixels) pixels = flag(64, 32, RED, BLUE);
    g_autoptr(GBytes) plain = ls_encode_jpeg(&pixels, 90, true);
    GString *file = g_string_new_len(exif, sizeof exif - 1);
    g_string_append_len(file, (const char *)g_bytes_get_data(plain, NULL) + 2,
                        (gssize)g_bytes_get_size(plain) - 2);
    return g_string_free_to_bytes(file);
}

static GBytes *flag_webp(void)
{
    g_auto(LsPixels) pixels = flag(64, 32, RED, BLUE);
    guint8 *bytes = NULL;
    size_t length = WebPEncodeRGBA((guint8 *)pixels.at, 64, 32, 64 * 4, 90, &bytes);
    return g_bytes_new_with_free_func(bytes, length, WebPFree, bytes);
}

static GBytes *flag_avif(void)
{
    g_auto(LsPixels) pixels = flag(64, 32, RED, BLUE);
    avifImage *image = avifImageCreate(64, 32, 8, AVIF_PIXEL_FORMAT_YUV444);
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, image);
    rgb.pixels = (guint8 *)pixels.at;
    rgb.rowBytes = 64 * 4;
    avifEncoder *encoder = avifEncoderCreate();
    encoder->speed = AVIF_SPEED_FASTEST;
    avifRWData file = AVIF_DATA_EMPTY;
    g_assert_cmpint(avifImageRGBToYUV(image, &rgb), ==, AVIF_RESULT_OK);
    g_assert_cmpint(avifEncoderWrite(encoder, image, &file), ==, AVIF_RESULT_OK);
    avifEncoderDestroy(encoder);
    avifImageDestroy(image);
    return g_bytes_new_with_free_func(file.data, file.size, avifFree, file.data);
}

/* 2 by 2, one bit a pixel: red at the top left, clear at the top right, blue below. */
static GBytes *flag_ico(void)
{
    return LITERAL("\0\0\1\0\1\0"
                   "\2\2\2\0\1\0\1\0\x40\0\0\0\x16\0\0\0"
                   "\x28\0\0\0\2\0\0\0\4\0\0\0\1\0\1\0"
                   "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                   "\xff\0\0\0"
                   "\0\0\xff\0"
                   "\0\0\0\0"
                   "\x80\0\0\0"
                   "\0\0\0\0"
                   "\x40\0\0\0");
}

static GBytes *svg(const char *size, const char *content)
{
    char *text = g_strdup_printf("<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' %s>%s</svg>",
                                 size, content);
    return g_bytes_new_take(text, strlen(text));
}

/* Takes @given. Returns the pixels that a reader would see. */
static LsDecoded convert(GBytes *given, LsPictureUse use, guint width, guint height)
{
    g_autoptr(GBytes) file = given;
    g_autoptr(GError) error = NULL;
    g_auto(LsRendition) rendition = ls_picture_convert(file, use, &error);
    g_assert_no_error(error);
    g_assert_nonnull(ls_rendition_media_type(rendition.bytes));
    g_assert_cmpuint(g_bytes_get_size(rendition.bytes), <=, LS_PICTURE_MAX_OUTPUT);
    g_assert_cmpuint(rendition.width, ==, width);
    g_assert_cmpuint(rendition.height, ==, height);
    LsDecoded seen = { 0 };
    g_assert_true(ls_decode(rendition.bytes, &seen, NULL));
    g_assert_true(seen.portable);
    return seen;
}

/* @quarter counts from the top left, row by row. */
static void assert_quarter(const LsDecoded *seen, guint quarter, LsPixel expected)
{
    const LsPixels *pixels = &seen->pixels;
    LsPixel found = pixels->at[pixels->height * (1 + quarter / 2 * 2) / 4 * pixels->width +
                               pixels->width * (1 + quarter % 2 * 2) / 4];
    int distance = ABS(found.red - expected.red) + ABS(found.green - expected.green) +
                   ABS(found.blue - expected.blue) + ABS(found.alpha - expected.alpha);
    g_assert_cmpint(distance, <, 40);
}

/* Takes @given. */
static void assert_refused(GBytes *given, const char *reason)
{
    g_autoptr(GBytes) file = given;
    g_autoptr(GError) error = NULL;
    g_assert_null(ls_picture_convert(file, LS_PICTURE_FOR_READING, &error).bytes);
    if (!strstr(error->message, reason))
        g_assert_cmpstr(error->message, ==, reason);
}

static GBytes *as_data_address(GBytes *given)
{
    g_autoptr(GBytes) file = given;
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    char *address = g_strconcat("data:image/wrong;base64,", encoded, NULL);
    return g_bytes_new_take(address, strlen(address));
}

static void test_formats(void)
{
    GBytes *files[] = {
        flag_jpeg(1),
        flag_png(64, 32, RED, BLUE),
        flag_webp(),
        flag_avif(),
        as_data_address(flag_webp()),
        svg("width='64' height='32'", "<script>alert(1)</script><rect width='64' height='32' "
                                      "fill='blue'/><rect width='32' height='16' fill='red'/>"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_auto(LsDecoded) seen = convert(files[i], LS_PICTURE_FOR_READING, 64, 32);
        assert_quarter(&seen, 0, RED);
        assert_quarter(&seen, 3, BLUE);
    }
    assert_refused(LITERAL("<!DOCTYPE html><title>Not found</title><svg/>"), "it is not a JPEG");
    assert_refused(LITERAL(""), "it is not a JPEG");
    assert_refused(LITERAL("data:image/png"), "it is not a JPEG");
}

static void test_orientations(void)
{
    static const guint red_quarter[] = { [1] = 0, 1, 3, 2, 0, 1, 3, 2 };
    for (guint8 orientation = 1; orientation <= 8; orientation++) {
        bool on_end = orientation >= 5;
        g_auto(LsDecoded) seen =
            convert(flag_jpeg(orientation), LS_PICTURE_FOR_READING, on_end ? 32 : 64, on_end ? 64 : 32);
        for (guint quarter = 0; quarter < 4; quarter++)
            assert_quarter(&seen, quarter, quarter == red_quarter[orientation] ? RED : BLUE);
    }
}

static void test_sizes(void)
{
    g_auto(LsDecoded) wide = convert(flag_png(2500, 500, RED, BLUE), LS_PICTURE_FOR_READING, 1000, 200);
    assert_quarter(&wide, 0, RED);
    assert_quarter(&wide, 1, BLUE);
    g_auto(LsDecoded) line = convert(flag_png(9000, 1, RED, BLUE), LS_PICTURE_FOR_READING, 1000, 1);
    assert_quarter(&line, 0, BLUE);
    g_auto(LsDecoded) thumbnail = convert(flag_png(900, 300, RED, BLUE), LS_PICTURE_FOR_THUMBNAIL, 160, 160);
    assert_quarter(&thumbnail, 0, RED);
    assert_quarter(&thumbnail, 1, BLUE);
    g_auto(LsDecoded) vast =
        convert(svg("width='90000' height='9000'", "<rect width='90000' height='9000' fill='red'/>"),
                LS_PICTURE_FOR_READING, 1000, 100);
    assert_quarter(&vast, 3, RED);
}

static void test_a_gallery_has_smaller_photographs_but_legible_drawings(void)
{
    g_auto(LsPixels) noise = ls_pixels_new(1440, 100);
    for (size_t i = 0; i < ls_pixels_count(&noise); i++)
        noise.at[i] = (LsPixel){ (guint8)(i * i), (guint8)(i * i / 7), (guint8)(i * i / 131), 255 };
    g_auto(LsDecoded) photo = convert(ls_encode_jpeg(&noise, 95, true), LS_PICTURE_FOR_GALLERY, 720, 50);
    g_assert_true(photo.lossy);
    g_auto(LsDecoded) drawing = convert(flag_png(2500, 500, RED, BLUE), LS_PICTURE_FOR_GALLERY, 1000, 200);
    g_assert_false(drawing.lossy);
}

static void test_transparency(void)
{
    g_auto(LsDecoded) diagram = convert(flag_png(64, 32, BLUE, CLEAR), LS_PICTURE_FOR_READING, 64, 32);
    assert_quarter(&diagram, 3, WHITE);
    g_auto(LsDecoded) chalk = convert(flag_png(65, 33, WHITE, CLEAR), LS_PICTURE_FOR_READING, 65, 33);
    assert_quarter(&chalk, 3, (LsPixel){ 40, 40, 40, 255 });
    g_auto(LsDecoded) icon = convert(flag_png(180, 180, RED, CLEAR), LS_PICTURE_FOR_ICON, 64, 64);
    assert_quarter(&icon, 0, RED);
    assert_quarter(&icon, 3, CLEAR);
}

static void test_ico(void)
{
    g_auto(LsDecoded) bitmap = convert(flag_ico(), LS_PICTURE_FOR_ICON, 2, 2);
    assert_quarter(&bitmap, 0, RED);
    g_assert_cmpuint(bitmap.pixels.at[1].alpha, ==, 0);
    assert_quarter(&bitmap, 2, BLUE);

    static const char directory[] = "\0\0\1\0\2\0"
                                    "\x10\x10\0\0\1\0\1\0\0\0\0\0\1\0\0\0"
                                    "\0\0\0\0\1\0\x20\0\0\0\0\0\x26\0\0\0";
    g_autoptr(GBytes) png = flag_png(256, 256, RED, BLUE);
    GString *file = g_string_new_len(directory, sizeof directory - 1);
    g_string_append_len(file, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
    g_auto(LsDecoded) largest = convert(g_string_free_to_bytes(file), LS_PICTURE_FOR_ICON, 64, 64);
    assert_quarter(&largest, 0, RED);
}

static void test_an_animation_goes_on_moving(void)
{
    g_auto(LsDecoded) seen =
        convert(LITERAL(GIF_HEAD("\2\0\2\0") GIF_FRAME GIF_FRAME ";"), LS_PICTURE_FOR_READING, 2, 2);
    g_assert_true(seen.animated);
    assert_quarter(&seen, 0, RED);
}

/* Takes @given, and overwrites what follows @mark by @skip bytes. */
static GBytes *altered(GBytes *given, const char *mark, size_t skip, const char *with, size_t length)
{
    size_t size = 0;
    char *bytes = g_bytes_unref_to_data(given, &size);
    memcpy((char *)memmem(bytes, size, mark, strlen(mark)) + skip, with, length);
    return g_bytes_new_take(bytes, size);
}

static void test_bombs(void)
{
    const guint side = 8000;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = side, .height = side, .flags = PNG_IMAGE_FLAG_FAST
    };
    g_autofree void *black = g_malloc0((size_t)side * side);
    png_alloc_size_t length = 1 << 20;
    void *png = g_malloc(length);
    g_assert_true(png_image_write_to_memory(&image, png, &length, false, black, 0, NULL));
    assert_refused(g_bytes_new_take(png, length), "50 million pixels");

    assert_refused(LITERAL(GIF_HEAD("\xff\xff\xff\xff") GIF_FRAME ";"), "30000 pixels on a side");
    assert_refused(altered(flag_jpeg(1), "\xff\xc0", 5, "\x70\0\x70\0", 4), "50 million pixels");
    assert_refused(altered(flag_webp(), "\x9d\x01\x2a", 3, "\xff\x3f\xff\x3f", 4), "50 million pixels");
    assert_refused(altered(flag_avif(), "ispe", 8, "\0\0\x70\0\0\0\x70\0", 8), "too many pixels");
}

static void test_damage_is_an_error_or_a_picture(void)
{
    GBytes *files[] = { flag_jpeg(6), flag_png(16, 8, RED, CLEAR),
                        flag_webp(),  flag_avif(),
                        flag_ico(),   LITERAL(GIF_HEAD("\2\0\2\0") GIF_FRAME GIF_FRAME ";") };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GBytes) whole = files[i];
        int size = (int)g_bytes_get_size(whole);
        for (int round = 0; round < 100; round++) {
            guint8 *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
            bytes[g_rand_int_range(random, 0, size)] ^= 1 << g_rand_int_range(random, 0, 3);
            g_autoptr(GBytes) file =
                g_bytes_new_take(bytes, round % 2 ? size : g_rand_int_range(random, 0, size));
            g_autoptr(GError) error = NULL;
            g_auto(LsRendition) rendition = ls_picture_convert(file, LS_PICTURE_FOR_ICON, &error);
            g_assert_true(!rendition.bytes != !error);
        }
    }
}

static bool is_believed(guint width, const char *bytes)
{
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_new("(msuu^ay)", NULL, width, 1, bytes));
    g_autoptr(GBytes) answer = g_variant_get_data_as_bytes(value);
    g_auto(LsRendition) rendition = { 0 };
    return ls_picture_unpack(answer, &rendition, NULL);
}

static void test_the_parent_checks_the_answer(void)
{
    g_assert_true(is_believed(1, "GIF89a"));
    g_assert_false(is_believed(1, "<svg/>"));
    g_assert_false(is_believed(0, "GIF89a"));
    g_assert_false(is_believed(G_MAXUINT, "GIF89a"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert/formats", test_formats);
    g_test_add_func("/convert/orientations", test_orientations);
    g_test_add_func("/convert/sizes", test_sizes);
    g_test_add_func("/convert/transparency", test_transparency);
    g_test_add_func("/convert/gallery", test_a_gallery_has_smaller_photographs_but_legible_drawings);
    g_test_add_func("/convert/ico", test_ico);
    g_test_add_func("/convert/animation", test_an_animation_goes_on_moving);
    g_test_add_func("/convert/bombs", test_bombs);
    g_test_add_func("/convert/damage", test_damage_is_an_error_or_a_picture);
    g_test_add_func("/convert/answer", test_the_parent_checks_the_answer);
    return g_test_run();
}
