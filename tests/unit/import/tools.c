/* What is particular to one tool's export. */
#include "tests/unit/import/describe.h"

static void test_wallabag_writes_the_day_first(void)
{
    EXPECT("Title;URL;Content;Tags;\"MIME Type\";Language;\"Creation date\"\n"
           "Kelp;a;<p>Tall</p>;\"sea, green\";;en;\"02/03/2020 04:05:06\"",
           "a 'Kelp' #sea #green 2020-03-02T04:05 -columns:Language");
}

static void test_goodlinks(void)
{
    EXPECT("[{\"url\":\"a\",\"addedAt\":1500000000.25,\"readAt\":1500000900.5,\"starred\":false,\"tags\":["
           "\"sea\"]},"
           "{\"url\":\"b\",\"addedAt\":1500000000,\"readAt\":null,\"starred\":true,\"summary\":\"Tall\"}]",
           "a #sea 2017-07-14T02:40 read; b 2017-07-14T02:40 pinned");
}

static void test_matter(void)
{
    EXPECT("Title,Author,Publisher,URL,Tags,Word Count,In Queue,Favorited,Read,Highlight Count,Last "
           "Interaction Date,File Id\n"
           "Kelp,,,a,sea;green,,False,True,False,,2020-01-02 03:04:05,\nWrack,,Tides,b,,,True,False,True,,,",
           "a 'Kelp' #sea #green 2020-01-02T03:04 archived pinned; b 'Wrack' read -columns:Publisher");
}

static void test_readeck_csv(void)
{
    EXPECT("url,title,created,labels,is_archived,is_marked,type\na,,,null,true,false,\nb,,,\"[\"\"x,y\"\"]\","
           "false,true,photo",
           "a archived; b #x,y pinned -columns:type");
}

static void test_linkwardens_default_collection_is_no_folder(void)
{
    EXPECT("{\"collections\":[{\"id\":1,\"name\":\"Unorganized\",\"links\":[{\"url\":\"a\"}]},"
           "{\"id\":2,\"name\":\"Sea\",\"rssSubscriptions\":[{\"url\":\"f\"}],\"links\":[{\"url\":\"b\"}]}]}",
           "a; b /Sea -feeds:f");
}

static void test_karakeep_names_what_is_left_out(void)
{
    EXPECT("{\"bookmarks\":[{\"content\":{\"url\":\"a\"},\"lists\":[\"1\"]},{\"content\":null}],\"lists\":["
           "{\"id\":\"1\",\"name\":\"Sea\",\"type\":\"manual\",\"description\":\"Wet\",\"icon\":\"🌊\"},"
           "{\"id\":\"2\",\"name\":\"New\",\"type\":\"smart\",\"query\":\"feed:Tides\"}]}",
           "a /Sea; !1 -list_descriptions:Sea -list_icons:Sea -smart_lists:New (nothing here matches "
           "feed:Tides)");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/tools/wallabag-writes-the-day-first", test_wallabag_writes_the_day_first);
    g_test_add_func("/import/tools/goodlinks", test_goodlinks);
    g_test_add_func("/import/tools/matter", test_matter);
    g_test_add_func("/import/tools/readeck-csv", test_readeck_csv);
    g_test_add_func("/import/tools/linkwardens-default-collection-is-no-folder",
                    test_linkwardens_default_collection_is_no_folder);
    g_test_add_func("/import/tools/karakeep-names-what-is-left-out", test_karakeep_names_what_is_left_out);
    return g_test_run();
}
