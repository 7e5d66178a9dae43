#include "tests/unit/import/describe.h"

#include <string.h>

static void test_bookmarks(void)
{
    EXPECT("<DL><p>\n<DT><A HREF=\"a\">One &#39;quoted&#39;</A>\n<DD>about the <script> element\n"
           "<DT><A HREF=\"b\">Two</A>\n</DL>",
           "a 'One 'quoted'' (about the <script> element); b 'Two'");
    EXPECT("<dt><a href='a?x&copy=1&amp;amp;' tags=t,u&#44;v>Unclosed<dd>Note</dd></dt><dt><a href=b></a>",
           "a?x&copy=1&amp; 'Unclosed' (Note) #t #u,v; b");
    EXPECT("<DT><H3>F</H3><DD>Of the folder<DL><DT><H3>G</H3><DL></DL><DT><A HREF=a></A></DL><DT><A HREF=b>",
           "a /F; b");
    EXPECT("<DT><A HREF=a ShortcutURL=w ICON=\"\"></A>", "a -attributes:SHORTCUTURL");
    EXPECT("<DT><A HREF=a>caf\xE9</A>\n<DT><A>No address</A>\n<DT><A HREF=c></A>", "!1; !2; c");
}

static void test_csv(void)
{
    EXPECT("title,url,time_added,tags,status\r\n\"Moss, and\r\nmore \"\"moss\"\"\",\"a,b\",1500000000,x|y "
           "z,archive",
           "a,b 'Moss, and\nmore \"moss\"' #x #y z 2017-07-14T02:40 archived");
    EXPECT("sep=;\nMy links\n\nTitle; URL ;Time Added\n;;\nOne;a;1500000000\n", "a 'One' 2017-07-14T02:40");
    EXPECT("url\ttitle\ra\tOne\rb\t\r", "a 'One'; b");
    EXPECT("url,title\na,\"Unclosed\nb,5\" disk\nc,\"Fine\"\nd,One,too many\n,No address\n",
           "!2; b '5\" disk'; c 'Fine'; !5; !6");
    EXPECT("url,title,tags\na,'=1+1,\"['x', \"\"it's\"\"]\"\nb,'Tis,[1] y\n",
           "a '=1+1' #x #it's; b ''Tis' #[1] y");
}

static void test_json(void)
{
    EXPECT("[{\"url\":\"a\"},\n{\"url\":\"\\ud800\"},\n7,\n{\"url\":\"b\",\"title\":\"]}\\\"\"},]",
           "a; !2; !3; b ']}\"'");
    EXPECT("[{\"url\":\"a\"},\n{\"url\":\"b\"}", "a; b; !2");
    EXPECT("[{\"url\":\"a\"}]\n[{\"url\":\"b\"}]", "a; b");
    EXPECT("{\"url\":\"a\"}\n{\"url\":\"cut\n{\"url\":\"b\"}\n", "a; !2; b");
    EXPECT("{\"bookmarks\":[{\"content\":{\"url\":\"a\"},\"lists\":[2]}],"
           "\"lists\":[{\"id\":2,\"name\":\"B\",\"parentId\":1},{\"id\":1,\"name\":\"A\"}]}",
           "a /A /B");
}

static void test_firefox_backup(void)
{
    /* An LZ4 block of 37 literal bytes. */
    EXPECT("mozLz40\0\x25\0\0\0\xF0\x16{\"type\":\"text/x-moz-place\",\"uri\":\"a\"}", "a");
    EXPECT("mozLz40\0\x26\0\0\0\xF0\x16{\"type\":\"text/x-moz-place\",\"uri\":\"a\"}", "refused");
    EXPECT("mozLz40\0\xFF\xFF\xFF\xFF\0", "refused");
}

static void test_other_files(void)
{
    EXPECT("http://a/b,url\nhttp://c\tTitle", "http://a/b,url; http://c 'Title'");
    EXPECT("http://a\u00A0|\u00A0Title\u00A0", "http://a 'Title'");
    EXPECT("url,time_added,status\n\u00A0a\u00A0,,done", "a ?");
    EXPECT(" \n", "refused");
    EXPECT("Dear diary", "refused");
    EXPECT("<html><a href=\"http://a\">A page</a>", "refused");
    EXPECT("{\"name\":\"package\"}", "refused");
    EXPECT("PK\3\4", "refused");
}

/* The rows of @before, then @repeated so many times, then @after. */
static GPtrArray *read_swollen(const char *before, const char *repeated, size_t times, const char *after)
{
    g_autoptr(GString) file = g_string_new(before);
    while (times-- > 0)
        g_string_append(file, repeated);
    g_string_append(file, after);
    return read_rows(file->str, file->len);
}

static void test_large_entries_are_skipped_alone(void)
{
    static const char *const files[][2] = {
        { "http://a/", "\nhttp://b" },
        { "url\na", "\nhttp://b" },
        { "<DT><A HREF=a>", "<DT><A HREF=http://b>" },
        { "<a href=a time_added=0>", "<a href=http://b>" },
    };
    g_autofree char *mebibyte = g_strnfill(1 << 20, 'x');
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GPtrArray) rows = read_swollen(files[i][0], mebibyte, 16, files[i][1]);
        g_assert_cmpuint(rows->len, ==, 2);
        g_assert_cmpstr(((LsImportRow *)rows->pdata[0])->refusal, ==, "larger than 16 MiB");
        g_assert_cmpstr(((LsImportRow *)rows->pdata[1])->url, ==, "http://b");
    }
    g_autoptr(GPtrArray) rows = read_swollen("[{\"url\":\"a\",\"x\":[", "0,", 200000, "0]},{\"url\":\"b\"}]");
    g_assert_cmpstr(((LsImportRow *)rows->pdata[0])->refusal, ==, "it holds more than 200000 values");
    g_assert_cmpstr(((LsImportRow *)rows->pdata[1])->url, ==, "b");
}

static void test_a_row_stays_small(void)
{
    static const char *const folders[][2] = {
        { "<DT><H3>", "</H3><DL><DT><A HREF=a>" },
        { "{\"roots\":{\"r\":{\"name\":\"", "\",\"children\":[{\"type\":\"url\",\"url\":\"a\"}]}}}" },
        { "{\"collections\":[{\"id\":1,\"name\":\"", "\",\"links\":[{\"url\":\"a\"}]}]}" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GPtrArray) rows = read_swollen(folders[i][0], "€", 1000, folders[i][1]);
        const LsImportRow *row = rows->pdata[0];
        g_assert_null(row->refusal);
        g_assert_cmpuint(strlen(row->folders->pdata[0]), ==, LS_IMPORT_NAME_BYTES - 1);
    }
    g_autoptr(GPtrArray) tagged = read_swollen("url,tags\na,", "t|", 9000, "");
    g_assert_cmpuint(((LsImportRow *)tagged->pdata[0])->tags->len, ==, LS_IMPORT_MAX_NAMES);
    g_autoptr(GPtrArray) marked = read_swollen("url,created,cover,highlights\na,,,\"", "q\n\n", 9000, "\"");
    g_assert_cmpuint(json_array_size(((LsImportRow *)marked->pdata[0])->annotations), ==,
                     LS_IMPORT_MAX_ANNOTATIONS + 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/bookmarks", test_bookmarks);
    g_test_add_func("/import/csv", test_csv);
    g_test_add_func("/import/json", test_json);
    g_test_add_func("/import/firefox-backup", test_firefox_backup);
    g_test_add_func("/import/other-files", test_other_files);
    g_test_add_func("/import/large-entries-are-skipped-alone", test_large_entries_are_skipped_alone);
    g_test_add_func("/import/a-row-stays-small", test_a_row_stays_small);
    return g_test_run();
}
