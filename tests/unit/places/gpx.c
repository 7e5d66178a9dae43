#include "common/clock.h"
#include "import/gpx/read.h"

#include <string.h>

#define TRACK(points) "<trk><name>Walk</name><trkseg>" points "</trkseg></trk>"
#define POINT "<trkpt lat='52.5' lon='13.4'><time>2026-03-01T09:30:00Z</time></trkpt>"
#define READ "09:30:00.0 52.5 13.4 nan 0; "

static bool note_point(const LsFix *fix, double altitude, void *told, GError **error)
{
    g_string_append_printf(told, "%.10s %g %g %g %g; ",
                           ls_time_format(fix->time).text + strlen("2026-03-01T"), fix->spot.latitude,
                           fix->spot.longitude, altitude, fix->accuracy);
    return true;
}

static char *tell(const char *bytes, size_t length)
{
    GString *told = g_string_new(NULL);
    LsGpxFaults faults;
    g_autoptr(GError) error = NULL;
    if (ls_gpx_read(bytes, length, note_point, told, &faults, &error))
        g_string_append_printf(told, "%d skipped, line %d", (int)faults.skipped, faults.broken_line);
    else
        g_string_append(told, error->message);
    return g_string_free(told, FALSE);
}

static void test_files(void)
{
    static const char *const cases[][2] = {
        { "\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-8'?>\n"
          "<gpx version='1.1' xmlns='http://www.topografix.com/GPX/1/1' xmlns:x='urn:x'>"
          "<metadata><time>2020-01-01T00:00:00Z</time></metadata>"
          "<wpt lat='1' lon='1'><time>2020-01-01T00:00:00Z</time></wpt>" TRACK(
              "<trkpt lon=' -13.4 ' lat='52.5'><ele>34.5</ele><time>\n 2026-03-01T10:30:00.500+01:00\n</time>"
              "<hdop>2</hdop><extensions><x:time>1</x:time><undeclared:hr>90</undeclared:hr></extensions></"
              "trkpt>") "</gpx>",
          "09:30:00.5 52.5 -13.4 34.5 10; 0 skipped, line 0" },
        { "\n <?xml version='1.0' encoding='ISO-8859-1'?><gpx version='1.0' "
          "xmlns='http://www.topografix.com/GPX/1/0'>"
          "<name>M\xFCnster &amp; back</name>" TRACK(
              "<trkpt lat='52.5' lon='13.4'><time><![CDATA[2026-03-01T09:30:00]]>"
              "</time><speed>1</speed></trkpt>") TRACK(POINT) "</gpx>",
          READ READ "0 skipped, line 0" },
        { "<gpx>" TRACK(
              "<trkpt lat='91' lon='0'><time>2026-03-01T09:30:00Z</time></trkpt><trkpt lat='1' lon='1'/>"
              "<trkpt lat='1,5' lon='1'><time>2026-03-01T09:30:00Z</time></trkpt>"
              "<trkpt lat='1' lon='1'><time>2026-03-01T09:30:00Z</time><fix>none</fix></trkpt>" POINT) "</"
                                                                                                       "gpx>",
          READ "4 skipped, line 0" },
        { "<gpx><trk><trkseg>" POINT "\n<trkpt lat='52.5' lon='13.4'><time>2026-03",
          READ "0 skipped, line 2" },
        { "<gpx>" TRACK("<trkpt lat='1' lon='1'><time>1970-01-01T00:00:07Z</time></trkpt>") "</gpx>",
          "its track has no points with both a time" },
        { "<gpx><rte><rtept lat='1' lon='1'/></rte></gpx>", "it has no track" },
        { "<gpx>\n<name>&secret;</name>" TRACK(POINT) "</gpx>", "the file is damaged at line 2" },
        { "<!DOCTYPE gpx [<!ENTITY a '52.5'>]><gpx>" TRACK(POINT) "</gpx>",
          "this is not a GPX file: those have no" },
        { "<kml>" TRACK(POINT) "</kml>", "this is not a GPX file;" },
        { "\x1F\x8B\x08", "this is not a GPX file;" },
        { " ", "this is not a GPX file;" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *told = tell(cases[i][0], strlen(cases[i][0]));
        g_autofree char *start = g_strndup(told, strlen(cases[i][1]));
        g_assert_cmpstr(start, ==, cases[i][1]);
    }
}

static void test_utf16(void)
{
    size_t length;
    g_autofree char *bytes = g_convert("<?xml version='1.0' encoding='UTF-16'?><gpx>" TRACK(POINT) "</gpx>",
                                       -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    g_autofree char *told = tell(bytes, length);
    g_assert_cmpstr(told, ==, READ "0 skipped, line 0");
}

static void test_long_and_deep(void)
{
    g_autoptr(GString) file = g_string_new("<gpx><trk><trkseg>");
    for (int i = 0; i < 5000; i++)
        g_string_append(file, POINT);
    for (int i = 0; i < 100000; i++)
        g_string_append(file, "<a>");
    g_autofree char *told = tell(file->str, file->len);
    g_assert_cmpstr(told + 5000 * strlen(READ), ==, "its elements are nested too deeply for a GPX file");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/gpx/files", test_files);
    g_test_add_func("/gpx/utf-16", test_utf16);
    g_test_add_func("/gpx/long-and-deep", test_long_and_deep);
    return g_test_run();
}
