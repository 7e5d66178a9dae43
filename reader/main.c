/* lifestream-reader: reads the documents that its parent sends.
 * It parses what strangers wrote, so it holds no secret and confines itself first. */
#include "extract/extract.h"
#include "reader/serve.h"
#include "reader/wire.h"

static GBytes *read_document(GBytes *description, GBytes *body)
{
    LsDocument document = { 0 };
    G_GNUC_UNUSED g_autoptr(GVariant) strings = ls_wire_unpack_description(description, &document);
    document.bytes = g_bytes_get_data(body, &document.length);

    g_autoptr(GError) error = NULL;
    g_autoptr(LsArticle) article = ls_extract(&document, &error);
    return ls_wire_pack_answer(article, error ? error->message : NULL);
}

int main(int argc, char **argv)
{
    return ls_serve(argc,
                    "lifestream-reader " LS_VERSION " is started by lifestream's services. "
                    "To read a file, run `lifestream extract FILE`.",
                    read_document);
}
