/* lifestream-picture-reader: decodes and scales the pictures that its parent sends.
 * It parses what strangers made, so it holds no secret and confines itself first. */
#include "reader/picture/convert.h"
#include "reader/serve.h"

#include <sys/resource.h>

/* Pages and saves get the processor first. */
#define NICENESS 10

static GBytes *read_picture(GBytes *description, GBytes *picture)
{
    const guint8 *use = g_bytes_get_data(description, NULL);
    g_autoptr(GError) error = NULL;
    g_auto(LsRendition) rendition = ls_picture_convert(picture, *use, &error);
    g_autoptr(GBytes) bytes = rendition.bytes ? g_bytes_ref(rendition.bytes) : g_bytes_new(NULL, 0);
    g_autofree char *problem = error ? g_utf8_make_valid(error->message, -1) : NULL;
    g_autoptr(GVariant) answer =
        g_variant_ref_sink(g_variant_new("(msuu@ay)", problem, rendition.width, rendition.height,
                                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, true)));
    return g_variant_get_data_as_bytes(answer);
}

int main(int argc, char **argv)
{
    setpriority(PRIO_PROCESS, 0, NICENESS);
    return ls_serve(argc, "lifestream-picture-reader " LS_VERSION " is started by lifestream's services.",
                    read_picture);
}
