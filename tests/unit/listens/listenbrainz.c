/* ListenBrainz's records, and each shape that its export has had. */
#include "subjects/listen/listenbrainz.h"
#include "common/json.h"
#include "import/read/listens.h"
#include "tests/unit/common/fixture.h"

#define MBID "0b2432c3-9215-4115-a1c8-87ef048bd3df"
#define NAMES "'artist_name':'Peat','track_name':'Bog'"
#define LISTEN "{'listened_at':1583064000,'track_metadata':{" NAMES "}}"
#define FLAT "{" NAMES ",'additional_info':{},'timestamp':1583064000,'recording_msid':null}"
#define HEARD "Bog, by Peat at 2020-03-01T12:00:00.000000Z;"

static LsEvent *read_record(const char *text, GError **error)
{
    g_autoptr(json_t) record = json_from(text);
    return ls_listenbrainz_event(record, (LsDraft){ .source = "test" }, NULL, error);
}

static LsEvent *heard(const char *time, const char *artist, const char *track)
{
    g_autofree char *text = g_strdup_printf(
        "{'listened_at':%s,'track_metadata':{'artist_name':'%s','track_name':'%s'}}", time, artist, track);
    return read_record(text, NULL);
}

static void test_identity(void)
{
    static const struct {
        const char *time, *artist, *track;
        bool is_repeat;
    } cases[] = {
        { "1000.75", "Björk", "Hyper Ballad", true },
        { "'1000'", " BJÖRK", "hyper \\t ballad ", true },
        { "1000", "Bjo\\u0308rk", "Hyper\\u00a0Ballad", true },
        { "1001", "Björk", "Hyper Ballad", false },
        { "1000", "Björk", "Isobel", false },
        { "1000", "Björk Hyper", "Ballad", false },
        { "1000", "Björk\\nHyper", "Ballad", false },
    };
    g_autoptr(LsEvent) first = heard("1000", "Björk", "Hyper Ballad");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsEvent) other = heard(cases[i].time, cases[i].artist, cases[i].track);
        g_assert_cmpint(g_str_equal(first->id, other->id), ==, cases[i].is_repeat);
    }
    /* Ids are stored, so this one may never change. */
    g_autofree char *id = ls_track_id("Peat", "Bog");
    g_assert_cmpstr(id, ==, "track:4c71d976b70812cb");
}

static void test_details(void)
{
    static const char *const cases[][2] = {
        { "'additional_info':{'duration':187.5,'music_service_name':'Radio','submission_client':'Web "
          "Scrobbler'}",
          "{'duration_ms':187500,'client':'Radio'}" },
        { "'additional_info':{'duration_ms':'2000','recording_mbid':'" MBID "'},'release_name':' Fen '",
          "{'duration_ms':2000,'recording_mbid':'" MBID "','release':'Fen'}" },
        { "'additional_info':{'recording_mbid':''},'mbid_mapping':{'recording_mbid':'" MBID "'}",
          "{'recording_mbid':'" MBID "'}" },
        { "'additional_info':{'duration':-1,'recording_mbid':'none','media_player':7},'release_name':null",
          "{}" },
        { "'additional_info':{'duration_ms':1e300}", "{}" },
        { "'additional_info':{'duration_ms':'nan'}", "{}" },
        { "'additional_info':[],'mbid_mapping':null", "{}" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("{'listened_at':1000,'track_metadata':{" NAMES ",%s}}", cases[i][0]);
        g_autoptr(LsEvent) event = read_record(text, NULL);
        g_autoptr(json_t) payload = ls_event_payload_json(event);
        g_autoptr(json_t) expected = json_from(cases[i][1]);
        json_object_update_new(expected, json_from("{'artist':'Peat','track':'Bog'}"));
        g_assert_true(json_equal(payload, expected));
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        { "{'track_metadata':{" NAMES "}}", "listened_at: missing" },
        { "{'listened_at':'noon','track_metadata':{" NAMES "}}", "listened_at: must" },
        { "{'listened_at':'inf','track_metadata':{" NAMES "}}", "listened_at: lies" },
        { "{'listened_at':1583064000000,'track_metadata':{" NAMES "}}", "listened_at: lies" },
        { "{'listened_at':1000,'track_metadata':null}", "track_metadata.artist_name" },
        { "{'listened_at':1000,'track_metadata':{'artist_name':'Peat','track_name':' '}}",
          "track_metadata.track_name" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_record(cases[i][0], &error));
        g_assert_true(g_str_has_prefix(error->message, cases[i][1]));
    }
}

static void test_long_names_are_cut(void)
{
    g_autoptr(GString) name = g_string_new("a");
    while (name->len < (size_t)2 * LS_LISTEN_MAX_NAME_BYTES)
        g_string_append(name, "ö");
    g_autoptr(LsEvent) event = heard("1000", "Peat", name->str);
    g_assert_cmpuint(strlen(LS_PAYLOAD(ListenRecorded, event)->track), ==, LS_LISTEN_MAX_NAME_BYTES - 1);
}

static bool note_listen(const LsExportedListen *listen, void *seen, GError **error)
{
    g_autoptr(LsEvent) event =
        ls_listenbrainz_event(listen->record, (LsDraft){ .source = "test" }, NULL, NULL);
    g_autofree char *line = event ? event->type->describe(event) : NULL;
    if (event)
        g_string_append_printf(seen, "%s at %s;", line, ls_time_format(event->occurred_at).text);
    else
        g_string_append_printf(seen, "skipped %u;", listen->number);
    return true;
}

/* NULL if it is refused. The copy has no NUL after it, as a mapped file has none. */
static char *read_export(const char *text, size_t length)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autofree char *bytes = g_memdup2(quoted, length);
    GString *seen = g_string_new(NULL);
    return g_string_free(seen, !ls_listens_read(bytes, length, note_listen, seen, NULL));
}

static void test_exports(void)
{
    static const char *const cases[][2] = {
        { "[" FLAT "," FLAT "]", HEARD HEARD },
        { "\xEF\xBB\xBF [\n  " LISTEN "\n]\n", HEARD },
        { "{'inserted_at':1,'listened_at':1583064000.000000,'track_metadata':{" NAMES "}}\r\n\n" LISTEN,
          HEARD HEARD },
        { "{'timestamp':1583064000,'user_name':'me','track_metadata':{" NAMES "}}\n", HEARD },
        { "{'payload':{'count':1,'listens':[" LISTEN "],'user_id':'me'}}", HEARD },
        { "{'listened_at':15\n" LISTEN "\n7\n" LISTEN, "skipped 1;" HEARD "skipped 3;" HEARD },
        { "[" LISTEN ",", HEARD "skipped 2;" },
        { "[" LISTEN "][" LISTEN "]", HEARD "skipped 2;" },
        { "[{'created':1583064000,'score':1,'track_metadata':{" NAMES "}}]", NULL },
        { "[{'url':'https://example.com/','timestamp':1}]", NULL },
        { "[]", NULL },
        { "artist,track\nPeat,Bog\n", NULL },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *seen = read_export(cases[i][0], strlen(cases[i][0]));
        g_assert_cmpstr(seen, ==, cases[i][1]);
    }
}

static void test_a_cut_list_never_passes_for_whole(void)
{
    const char *whole = "[" LISTEN "," LISTEN "]";
    for (size_t length = 1; length < strlen(whole); length++) {
        g_autofree char *seen = read_export(whole, length);
        g_assert_true(!seen || strstr(seen, "skipped"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/listens/identity", test_identity);
    g_test_add_func("/listens/details", test_details);
    g_test_add_func("/listens/refusals", test_refusals);
    g_test_add_func("/listens/long-names-are-cut", test_long_names_are_cut);
    g_test_add_func("/listens/exports", test_exports);
    g_test_add_func("/listens/a-cut-list-never-passes-for-whole", test_a_cut_list_never_passes_for_whole);
    return g_test_run();
}
