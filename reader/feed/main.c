/* lifestream-feed-reader: reads the feeds, and lists of feeds, that its parent sends.
 * It parses what strangers wrote, so it holds no secret and confines itself first. */
#include "reader/feed/answer.h"
#include "reader/feed/parse.h"
#include "reader/serve.h"

static GBytes *read_document(GBytes *description, GBytes *body)
{
    g_autoptr(GVariant) told = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(LS_SYNDICATION_DESCRIPTION), description, false));
    LsDocument document = { 0 };
    gboolean is_opml;
    g_variant_get(told, "(bm&sm&s)", &is_opml, &document.url, &document.charset);
    document.bytes = g_bytes_get_data(body, &document.length);
    return is_opml ? ls_opml_parse(&document) : ls_syndication_parse(&document);
}

int main(int argc, char **argv)
{
    return ls_serve(argc, "lifestream-feed-reader " LS_VERSION " is started by lifestream's services.",
                    read_document);
}
