#include "reader/feed/parse.h"

#include "reader/feed/formats.h"
#include "reader/feed/xml.h"

GBytes *ls_syndication_parse(const LsDocument *document)
{
    g_autoptr(GBytes) decoded = ls_xml_decode(document);
    g_auto(LsFound) found = ls_found_new(document->url);
    size_t length;
    const char *bytes = g_bytes_get_data(decoded, &length);
    if (length == 0)
        return ls_found_pack(&found, "the answer was empty");
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    bool known = ls_feed_read_json(text, &found) || ls_feed_read_xml(text, &found) ||
                 ls_feed_read_page(text, document->url, &found);
    return ls_found_pack(&found, known ? NULL : "this is neither a feed nor a web page");
}
