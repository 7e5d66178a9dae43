/* Converts picture files as the fetcher would, and says what they come to.
 * Usage: convert-pictures OUTPUT_FOLDER FILE... */
#include "reader/picture/convert.h"

typedef struct {
    guint count;
    size_t given, kept, thumbnails;
    gint64 microseconds;
} Totals;

static bool convert(const char *path, const char *folder, Totals *totals, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    if (!file)
        return false;
    g_autoptr(GBytes) given = g_mapped_file_get_bytes(file);
    gint64 start = g_get_monotonic_time();
    g_auto(LsRendition) kept = ls_picture_convert(given, LS_PICTURE_FOR_READING, error);
    if (!kept.bytes)
        return false;
    totals->microseconds += g_get_monotonic_time() - start;
    g_auto(LsRendition) thumbnail = ls_picture_convert(kept.bytes, LS_PICTURE_FOR_THUMBNAIL, NULL);
    totals->count++;
    totals->given += g_bytes_get_size(given);
    totals->kept += g_bytes_get_size(kept.bytes);
    totals->thumbnails += g_bytes_get_size(thumbnail.bytes);

    g_autofree char *name = g_path_get_basename(path);
    const char *extension = strchr(ls_rendition_media_type(kept.bytes), '/') + 1;
    g_autofree char *output = g_strdup_printf("%s/%s.%s", folder, name, extension);
    return g_file_set_contents_full(output, g_bytes_get_data(kept.bytes, NULL),
                                    (gssize)g_bytes_get_size(kept.bytes), G_FILE_SET_CONTENTS_NONE, 0644,
                                    error);
}

int main(int argc, char **argv)
{
    Totals totals = { 0 };
    for (int i = 2; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        if (!convert(argv[i], argv[1], &totals, &error))
            g_printerr("%s: %s\n", argv[i], error->message);
    }
    if (totals.count == 0) {
        g_printerr("Usage: convert-pictures OUTPUT_FOLDER FILE...\n");
        return 2;
    }
    double thousands = 1000.0 * totals.count;
    g_print("%u pictures, with a mean of %.0f kB as given, %.0f kB as kept, %.1f kB for a thumbnail, and "
            "%.0f ms\n",
            totals.count, (double)totals.given / thousands, (double)totals.kept / thousands,
            (double)totals.thumbnails / thousands, (double)totals.microseconds / thousands);
    return 0;
}
