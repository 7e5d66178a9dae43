#include "reader/feed/parse.h"

#include "reader/feed/formats.h"
#include "reader/feed/xml.h"

GBytes *ls_syndication_parse(const LsDocument *document)
{
    g_autoptr(GBytes) decoded = ls_xml_decode(document);
    g_auto(LsFound) found = ls_found_new(document->url);
    size_t length;
    const char *bytes = g_bytes_get_data(decoded, &length);
    g_autofree char *text = length > 0 ? g_utf8_make_valid(bytes, (gssize)length) : NULL;
    if (!text)
        found.problem = "the answer was empty";
    else if (!ls_feed_read_json(text, &found) && !ls_feed_read_xml(text, &found) &&
             !ls_feed_read_page(text, document->url, &found))
        found.problem = "this is neither a feed nor a web page";
    return ls_found_pack(&found);
}
