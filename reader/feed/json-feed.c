/* JSON Feed 1 and 1.1. */
#include "common/json.h"
#include "common/text.h"
#include "reader/feed/formats.h"
#include "reader/feed/values.h"

#include <string.h>

static char *author_of(const json_t *object)
{
    const json_t *first = json_array_get(json_object_get(object, "authors"), 0);
    const json_t *author = first ? first : json_object_get(object, "author");
    return ls_feed_loose_line(json_is_string(author) ? json_string_value(author)
                                                     : ls_json_text(author, "name"),
                              LS_SYNDICATION_MAX_LINE);
}

static char *summary_of(const json_t *item)
{
    char *summary = ls_feed_loose_line(ls_json_text(item, "summary"), LS_SYNDICATION_MAX_SUMMARY);
    if (!summary)
        summary = ls_feed_line(ls_json_text(item, "content_text"), LS_SYNDICATION_MAX_SUMMARY);
    return summary ? summary
                   : ls_feed_html_line(ls_json_text(item, "content_html"), LS_SYNDICATION_MAX_SUMMARY);
}

static void read_item(const json_t *object, const char *feed_author, LsFound *found)
{
    const json_t *id = json_object_get(object, "id");
    const json_t *attachment = json_array_get(json_object_get(object, "attachments"), 0);
    LsFoundItem item = {
        .id = json_is_integer(id) ? g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(id))
                                  : g_strdup(json_string_value(id)),
        .url = ls_feed_address(found->base,
                               ls_text_or(ls_json_text(object, "url"), ls_json_text(object, "external_url"))),
        .media_url = ls_feed_address(found->base, ls_json_text(attachment, "url")),
        .title = ls_feed_loose_line(ls_json_text(object, "title"), LS_SYNDICATION_MAX_LINE),
        .summary = summary_of(object),
        .author = author_of(object),
        .published = ls_feed_time(
            ls_text_or(ls_json_text(object, "date_published"), ls_json_text(object, "date_modified"))),
    };
    if (!item.url)
        item.url = ls_feed_address(NULL, item.id);
    if (!item.author)
        item.author = g_strdup(feed_author);
    ls_found_add(found, item);
}

bool ls_feed_read_json(const char *text, LsFound *found)
{
    text += strspn(text, " \t\r\n");
    if (*text != '{')
        return false;
    bool fits = ls_json_check_size(text, strlen(text), NULL);
    size_t used;
    g_autoptr(json_t) feed = fits ? ls_json_parse_answer(text, &used) : NULL;
    if (!feed && strstr(text, "jsonfeed.org")) {
        found->problem =
            fits ? "the feed is not valid JSON" : "the feed's JSON is too large, or nested too deep";
        return true;
    }
    const json_t *items = json_object_get(feed, "items");
    if (!strstr(ls_text_or(ls_json_text(feed, "version"), ""), "jsonfeed.org") &&
        !(json_is_array(items) && ls_json_text(feed, "title")))
        return false;
    found->title = ls_feed_loose_line(ls_json_text(feed, "title"), LS_SYNDICATION_MAX_LINE);
    ls_found_set_site(found, ls_feed_address(found->base, ls_json_text(feed, "home_page_url")));
    g_autofree char *author = author_of(feed);
    for (size_t i = 0; i < json_array_size(items) && ls_found_count(found); i++)
        read_item(json_array_get(items, i), author, found);
    return true;
}
