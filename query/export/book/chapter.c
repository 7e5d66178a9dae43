#include "query/export/book/chapter.h"

#include "common/text.h"
#include "common/url.h"
#include "query/export/format.h"
#include "query/xml.h"

#include <string.h>

const char *ls_chapter_language(const json_t *entry)
{
    const char *language = ls_export_text(entry, "language");
    size_t letters = strspn(language, G_CSET_a_2_z);
    return (letters == 2 || letters == 3) && !language[letters] ? language : NULL;
}

void ls_chapter_begin(GString *out, const char *title, const char *language)
{
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<!DOCTYPE html>\n"
                         "<html xmlns=\"http://www.w3.org/1999/xhtml\" "
                         "xmlns:epub=\"http://www.idpf.org/2007/ops\"");
    if (language)
        ls_xml_append(out, " lang=\"%s\" xml:lang=\"%s\"", language, language);
    ls_xml_append(out,
                  ">\n<head><title>%s</title><link rel=\"stylesheet\" type=\"text/css\" href=\"book.css\"/>"
                  "</head>\n<body dir=\"auto\">\n",
                  title);
}

void ls_chapter_end(GString *out)
{
    g_string_append(out, "\n</body>\n</html>\n");
}

static void append_paragraphs(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line))
            ls_xml_append(out, "<p>%s</p>\n", *line);
}

static void append_byline(GString *out, const json_t *entry)
{
    g_string_append(out, "<p class=\"byline\">");
    for (const char *const *key = (const char *const[]){ "author", "published", NULL }; *key; key++)
        if (*ls_export_text(entry, *key))
            ls_xml_append(out, "%s · ", ls_export_text(entry, *key));
    const char *url = ls_export_text(entry, "url");
    g_autofree char *address =
        g_str_equal(ls_export_text(entry, "kind"), "link") ? ls_xhtml_address(url) : NULL;
    g_autofree char *host = address ? ls_url_host(url) : NULL;
    if (host)
        ls_xml_append(out, "<a href=\"%s\">%s</a> · ", address,
                      ls_text_or(ls_json_text(entry, "site_name"), host));
    ls_xml_append(out, "saved %.10s</p>\n", ls_export_text(entry, "saved_at"));
}

static void append_highlights(GString *out, const json_t *annotations)
{
    size_t i;
    const json_t *annotation;
    json_array_foreach (annotations, i, annotation) {
        g_string_append(out, i == 0 ? "\n<hr/><h2>Highlights</h2>\n<blockquote>" : "<blockquote>");
        append_paragraphs(out, ls_export_text(annotation, "quote"));
        g_string_append(out, "</blockquote>\n");
        append_paragraphs(out, ls_export_text(annotation, "note"));
    }
}

/* Only above an article that has no picture of its own, since it is usually one of those. */
static bool append_lead_picture(GString *out, const json_t *entry, LsPlacePicture place, void *data)
{
    bool is_picture = g_str_has_prefix(ls_export_text(entry, "media_type"), "image/");
    const char *address = ls_export_text(entry, is_picture ? "final_url" : "image_url");
    g_autofree char *path =
        strstr(ls_export_text(entry, "reading_html"), "<img") ? NULL : place(address, data);
    if (path)
        ls_xml_append(out, "<div class=\"figure\"><img src=\"%s\" alt=\"\"/></div>\n", path);
    return path != NULL;
}

bool ls_chapter_write(GString *out, const json_t *entry, LsPlacePicture place, void *data)
{
    const char *title = ls_export_title(entry);
    const char *copy = ls_export_text(entry, "reading_html");
    const char *text = ls_export_text(entry, "text_content");
    ls_chapter_begin(out, title, ls_chapter_language(entry));
    ls_xml_append(out, "<h1>%s</h1>\n", title);
    append_byline(out, entry);
    if (*ls_export_text(entry, "note")) {
        append_paragraphs(g_string_append(out, "<div class=\"note\">"), ls_export_text(entry, "note"));
        g_string_append(out, "</div>\n");
    }
    bool has_lead = append_lead_picture(out, entry, place, data);
    bool has_formula = *copy && ls_xhtml_append_copy(out, copy, place, data);
    if (!*copy)
        append_paragraphs(out, *text || has_lead ? text : "There is no saved text of this.");
    if (ls_json_flag(entry, "truncated"))
        g_string_append(out, "<p class=\"missing\">[The saved copy ends here, before the page does.]</p>");
    append_highlights(out, json_object_get(entry, "annotations"));
    ls_chapter_end(out);
    return has_formula;
}
