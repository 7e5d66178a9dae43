#include "reader/feed/client.h"
#include "reader/feed/parse.h"

#include <string.h>

#define OPML(outlines) "<opml version='2.0'><head><title>T</title></head><body>" outlines "</body></opml>"

/* A line for each feed, or the error. */
static char *describe(const char *text)
{
    g_autoptr(GBytes) answer = ls_opml_parse(&(LsDocument){ text, strlen(text) });
    g_autoptr(GError) error = NULL;
    g_autoptr(LsOpml) opml = ls_opml_unpack(answer, &error);
    GString *lines = g_string_new(opml ? "" : error->message);
    for (guint i = 0; opml && i < opml->outlines->len; i++) {
        const LsOutline *outline = &g_array_index(opml->outlines, LsOutline, i);
        g_string_append_printf(lines, "%u %s [%s]", outline->line, outline->url, outline->title);
        for (guint j = 0; j < outline->tags->len; j++)
            g_string_append_printf(lines, " #%s", (char *)outline->tags->pdata[j]);
        g_string_append_c(lines, '\n');
    }
    return g_string_free(lines, false);
}

static void test_files(void)
{
    static const char *const cases[][2] = {
        { OPML("<outline text='Tech'><outline title='C &amp; C++'>\n<outline text='A' title='No' "
               "xmlUrl='https://a.example/'/>"
               "</outline>\n<outline xmlurl='https://b.example/' category='/x/y, z,'></outline></outline>\n"
               "<outline type='rss' url='https://c.example/'/>"),
          "2 https://a.example/ [A] #Tech/C & C++\n3 https://b.example/ [] #Tech #x/y #z\n4 "
          "https://c.example/ []\n" },
        { OPML("<outline text=\"The \"Best\" R&D > all\" xmlUrl=\" https://a.example/?a&copy=1 \"/>"),
          "1 https://a.example/?a&copy=1 [The \"Best\" R&D > all]\n" },
        { OPML("<outline xmlUrl='feed://a.example/'/><outline xmlUrl='feed:https://b.example/'/>"),
          "1 http://a.example/ []\n1 https://b.example/ []\n" },
        { OPML("<outline type='rss' text='Folder'><outline type='rss' text='A'/><outline "
               "xmlUrl='no'/></outline>"),
          "1  [A] #Folder\n1 no [] #Folder\n" },
        { OPML("<outline text='A note'/><outline type='link' url='https://a.example/'/>"), "" },
        { "<?xml version='1.0' encoding='ISO-8859-1'?>" OPML(
              "<outline text='\xe9' xmlUrl='https://a.example/'/>"),
          "1 https://a.example/ [é]\n" },
        { OPML("<outline text='\xe9'/>"),
          "the file is not in the encoding that it declares: save it as UTF-8" },
        { "<opml><body><outline xmlUrl='https://a.example/'/>", "the file is cut short: it has no </opml>" },
        { "<rss/>", "this is not an OPML file" },
        { "", "the file is empty" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = describe(cases[i][0]);
        g_assert_cmpstr(found, ==, cases[i][1]);
    }
}

static void test_too_many(void)
{
    g_autoptr(GString) text = g_string_new("<opml>");
    for (int i = 0; i <= LS_OPML_MAX_LISTED; i++)
        g_string_append(text, "<outline xmlUrl='x'/>");
    g_autofree char *found = describe(g_string_append(text, "</opml>")->str);
    g_assert_cmpstr(found, ==, "the file lists more than 10000 feeds");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/opml/files", test_files);
    g_test_add_func("/opml/too-many", test_too_many);
    return g_test_run();
}
