/* An SVG is drawn, and only its pixels are kept, so none of its scripts or addresses reaches a browser.
 * rsvg-convert runs in our own confinement, and follows no reference from what it reads on stdin. */
#include "reader/picture/formats.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* With a zoom, the width and the height are only limits. */
static const char *const command[] = {
    "rsvg-convert",        "--zoom=2", "--width", G_STRINGIFY(LS_READING_WIDTH), "--height=4000",
    "--keep-aspect-ratio", NULL
};

static bool draw(int input, int output, GError **error)
{
    GPid pid = 0;
    int status = 0;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
            NULL, NULL, input, output, -1, NULL, NULL, 0, &pid, NULL, NULL, NULL, NULL))
        return ls_picture_fail(error, "drawing an SVG needs rsvg-convert, from librsvg2-bin");
    return (waitpid(pid, &status, 0) == pid && status == 0) ||
           ls_picture_fail(error, "the SVG is damaged, or too intricate");
}

static GBytes *draw_as_png(GBytes *file, int input, int output, GError **error)
{
    size_t length = g_bytes_get_size(file);
    if (input < 0 || output < 0 ||
        pwrite(input, g_bytes_get_data(file, NULL), length, 0) != (ssize_t)length) {
        ls_picture_fail(error, "copying the SVG: %s", g_strerror(errno));
        return NULL;
    }
    g_autoptr(GMappedFile) png =
        draw(input, output, error) ? g_mapped_file_new_from_fd(output, false, error) : NULL;
    return png ? g_mapped_file_get_bytes(png) : NULL;
}

bool ls_decode_svg(GBytes *file, LsDecoded *decoded, GError **error)
{
    int input = memfd_create("svg", MFD_CLOEXEC);
    int output = memfd_create("png", MFD_CLOEXEC);
    g_autoptr(GBytes) png = draw_as_png(file, input, output, error);
    if (input >= 0)
        close(input);
    if (output >= 0)
        close(output);
    if (!png || !ls_decode_png(png, decoded, error))
        return false;
    decoded->portable = false;
    decoded->doubled = decoded->pixels.width < LS_READING_WIDTH;
    return true;
}
