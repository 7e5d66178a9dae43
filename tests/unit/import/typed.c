/* Lists and tables that people make themselves. */
#include "tests/unit/import/describe.h"

static void test_tables_with_no_header(void)
{
    EXPECT("http://a,Kelp,sea\nhttp://b,,sea", "http://a 'Kelp'; http://b -columns:number 3");
    EXPECT("http://a;Kelp, mostly\nhttp://b;Node.js\nhttp://c",
           "http://a 'Kelp, mostly'; http://b 'Node.js'; http://c");
    EXPECT("1,\"Kelp, mostly\",http://a\n2,Wrack,\"http://b/x,y\"",
           "http://a 'Kelp, mostly'; http://b/x,y 'Wrack' -columns:number 1");
    EXPECT("Kelp\thttp://a\nWrack\thttp://b", "http://a 'Kelp'; http://b 'Wrack'");
    EXPECT("http://a\tKelp\tsea", "http://a 'Kelp' -columns:number 3");
    EXPECT("http://a,http://b,http://c", "http://a; http://b; http://c");
    EXPECT("http://a|Kelp\nhttp://b|Sea wrack", "http://a 'Kelp'; http://b 'Sea wrack'");
    EXPECT("Mine,,\nhttp://a,AC/DC,\nhttp://b,Kelp,", "!1; http://a 'AC/DC'; http://b 'Kelp'");
    EXPECT("http://a,12\nhttp://b,13", "http://a; http://b -columns:number 2");
    EXPECT("http://a,\nhttp://b,\n", "http://a; http://b");
    EXPECT("http://a,Kelp\nhttp://b/@1.5,2.5,Map\nhttp://c,Wrack", "http://a 'Kelp'; !2; http://c 'Wrack'");
}

static void test_a_url_keeps_its_own_commas(void)
{
    EXPECT("http://a/@52.5,13.4,15z\nhttp://b/Washington,_D.C.",
           "http://a/@52.5,13.4,15z; http://b/Washington,_D.C.");
    EXPECT("http://a/7,114883,news.html", "http://a/7,114883,news.html");
    EXPECT("http://a/p;session=1", "http://a/p;session=1");
    EXPECT("http://a/?q=x,y", "http://a/?q=x,y");
    EXPECT("http://a/x,y\nhttp://b\nhttp://c/?to=http://d", "http://a/x,y; http://b; http://c/?to=http://d");
    EXPECT("http://a/x,y | Kelp\nhttp://b/x,y\tSea wrack", "http://a/x,y 'Kelp'; http://b/x,y 'Sea wrack'");
    EXPECT("http://a | Kelp, mostly\nhttp://b | http://b", "http://a 'Kelp, mostly'; http://b 'http://b'");
}

static void test_headers(void)
{
    EXPECT("Links\nName;Link;Comments;Added on;Rating\nKelp;a;Mine;2020-01-02;\nWrack;b;;;5",
           "a 'Kelp' (Mine) 2020-01-02T00:00; b 'Wrack' -columns:Rating");
    EXPECT("Links, all of them\nurl,title\na,Kelp", "a 'Kelp'");
    EXPECT("Links, all of them\nhttp://a | Kelp", "Links, all of them; http://a 'Kelp'");
    EXPECT("Name,Address,Homepage\nPier,1 Quay Street,http://a", "http://a 'Pier' -columns:Address");
    EXPECT("Picture,Link\nhttp://a,http://b", "http://b -columns:Picture");
    EXPECT("Titel;Webseite;Ort\nKelp;http://a;Kiel", "http://a 'Kelp' -columns:Ort");
    EXPECT("url,note,Comment,note,,empty\na,1,2,3,4,",
           "a (1) -columns:Comment -columns:note -columns:number 5");
    EXPECT("Links\nhttp://a | Kelp", "Links; http://a 'Kelp'");
    EXPECT("[{\"Link\":\"http://a\",\"dateAdded\":1500000000,\"stars\":3,\"seen\":false,\"by\":\"\"}]",
           "http://a 2017-07-14T02:40 -keys:stars");
    EXPECT("{\"count\":1,\"results\":[{\"url\":\"a\",\"unread\":false}]}", "a read");
    EXPECT("{\"bookmarks\":[{\"url\":\"a\",\"title\":{\"en\":\"Kelp\"}}]}", "a -keys:title");
    EXPECT("[{\"name\":\"Harbour\",\"address\":\"1 Quay Street\"}]", "refused");
}

static void test_flags(void)
{
    EXPECT("url,pinned\na,X\nb,VRAI\nc,✓\nd,y\ne,2020-01-02",
           "a pinned; b pinned; c pinned; d pinned; e pinned");
    EXPECT("url,read\na,\nb,FALSCH\nc,N\nd,0\ne,half", "a; b; c; d; e ?");
}

static void test_lists(void)
{
    EXPECT("http://a http://b\thttp://c\nhttp://d, http://e",
           "http://a; http://b; http://c; http://d; http://e");
    EXPECT("# Sea\n* [Kelp \\[1\\]](http://a/K_(x) \"hint\"): tall\n1. [x] [[2] Wrack](<http://b>)\n- "
           "![shot](http://c)",
           "http://a/K_(x) 'Kelp [1]' (tall); http://b '[2] Wrack'");
    EXPECT("[Kelp](http://a) [Wrack](http://b)\n## [http://c](http://c)\n# http://struck",
           "http://a 'Kelp'; http://b 'Wrack'; http://c");
    EXPECT("<http://a>\n\"http://b\"\n• http://c – Kelp\nWrack: http://d",
           "http://a; http://b; http://c 'Kelp'; http://d 'Wrack'");
    EXPECT("http://a.\nSee http://b. It is good", "http://a.; http://b (See http://b. It is good)");
    EXPECT("http://a/tide table.pdf\nhttp://b/t.pdf tides.pdf",
           "http://a/tide table.pdf; http://b/t.pdf 'tides.pdf'");
    EXPECT("http://a,http://b\nhttp://c\nhttp://d/?u=x,http://e\nhttp://f",
           "http://a; http://b; http://c; http://d/?u=x,http://e; http://f");
    EXPECT("| Name | Link |\n| Kelp | http://a |", "| Name | Link |; http://a 'Kelp'");
    EXPECT("[\"http://a\",\n\"http://b\"]", "http://a; http://b");
    EXPECT("- **[Kelp, tall](http://a)**", "http://a 'Kelp, tall'");
    EXPECT("I saw http://a today.", "refused");
}

static void test_pasted_text(void)
{
    EXPECT("```csv\nurl\na\n```\n", "a");
    EXPECT("```\n// Mine\n[{\"url\":\"a\"},\n7]\n```", "a; !4");
    EXPECT("# Mine\n[Kelp](http://a)", "http://a 'Kelp'");
    EXPECT("```\n```", "refused");
}

static void test_declared_encodings(void)
{
    EXPECT("\xFF\xFEu\0r\0l\0\t\0n\0a\0m\0e\0\n\0a\0\t\0\x52\x01", "a 'Œ'");
    EXPECT("\xFE\xFF\0h\0t\0t\0p\0:\0/\0/\0a", "http://a");
    EXPECT("<meta charset=koi8-r><DT><A HREF=a>\xCD\xCF\xC8</A>", "a 'мох'");
    EXPECT("url,note\né,<meta charset=koi8-r>", "é (<meta charset=koi8-r>)");
    EXPECT("\xFF\xFE", "refused");
}

static void test_any_line_gives_whole_rows(void)
{
    static const char *const pieces[] = { "http://a", "https://", "[",      "]",  "(",   ")", "](",
                                          "<",        ">",        "\"",     " ",  "\t",  ",", ";",
                                          "|",        " | ",      "- ",     "!",  "\\",  ".", ".pdf",
                                          "é",        "\xC2",     "1/2/20", "\n", "url", "#" };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) file = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 1, 12); count > 0; count--)
            g_string_append(file, pieces[g_rand_int_range(random, 0, count % 3 ? G_N_ELEMENTS(pieces) : 8)]);
        G_GNUC_UNUSED g_autoptr(GPtrArray) checked = read_rows(file->str, file->len);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/typed/tables-with-no-header", test_tables_with_no_header);
    g_test_add_func("/import/typed/a-url-keeps-its-own-commas", test_a_url_keeps_its_own_commas);
    g_test_add_func("/import/typed/headers", test_headers);
    g_test_add_func("/import/typed/flags", test_flags);
    g_test_add_func("/import/typed/lists", test_lists);
    g_test_add_func("/import/typed/pasted-text", test_pasted_text);
    g_test_add_func("/import/typed/declared-encodings", test_declared_encodings);
    g_test_add_func("/import/typed/any-line-gives-whole-rows", test_any_line_gives_whole_rows);
    return g_test_run();
}
