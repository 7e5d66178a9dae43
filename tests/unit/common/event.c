#include "common/error.h"
#include "subjects/link/events.h"
#include "tests/unit/common/fixture.h"

static void test_seed_event(void)
{
    g_autoptr(LsEvent) event =
        event_from("{'occurred_at':'2024-01-15T10:30:00Z','source':'phone','subject':'link',"
                   "'subject_id':'link:a3f2b1c4d5e6f7a8','event_type':'link.added','payload':"
                   "{'url':'https://example.com/article','source_context':'share'}}",
                   NULL);
    g_assert_true(event->type == &ls_link_added);
    g_assert_cmpstr(event->subject_id, ==, "link:632538290468e7a3");
    g_assert_cmpstr(event->envelope->aggregate_id, ==, event->subject_id);
    g_assert_cmpstr(event->source, ==, "phone");
    g_assert_cmpstr(event->correlation_id, ==, event->id);
    g_assert_cmpint(event->envelope->timestamp->seconds, ==, 1705314600);
    g_assert_cmpstr(LS_PAYLOAD(LinkAdded, event)->source_context, ==, "share");
}

static void test_round_trip(void)
{
    static const char *const events[] = {
        "{'event_type':'link.added','payload':{'url':'http://"
        "a.example','tags':['a','b'],'mood':{'x':[1,null]}}}",
        "{'event_type':'reading.recorded','payload':{'location':'Hall','celsius':0.0,'battery':21.3}}",
        "{'event_type':'link.edited','subject_id':'link:0000000000000000','payload':{'title':'','read':false}"
        "}",
        "{'event_type':'work.deferred','subject_id':'link:0000000000000000','payload':{'attempts':3,"
        "'retry_at':'1969-12-31T23:59:59.500000Z'}}",
        "{'event_type':'song.played','subject_id':'song:1','metadata':{'a':[1,{'b':true},null,0.5]},"
        "'payload':{'extra_json':1,'base_event':'x','big':9007199254740993}}",
        "{'event_type':'link.added','schema_version':2,'subject_id':'x','payload':{'url':5}}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) given = json_from(events[i]);
        g_autoptr(LsEvent) event = event_from(events[i], &error);
        g_assert_no_error(error);
        g_autoptr(json_t) shown = ls_event_to_json(event);
        g_assert_true(json_equal(json_object_get(given, "payload"), json_object_get(shown, "payload")));
        if (json_object_get(given, "metadata"))
            g_assert_true(json_equal(json_object_get(given, "metadata"), json_object_get(shown, "metadata")));

        g_autoptr(LsEvent) again = ls_event_from_json(shown, &(LsDraft){ 0 }, &error);
        g_assert_no_error(error);
        g_assert_cmpmem(again->bytes, again->length, event->bytes, event->length);
    }
}

static void test_derived_subjects(void)
{
    g_autoptr(LsEvent) todo =
        event_from("{'event_type':'item.created','source':'todoist','payload':{'external_id':12}}", NULL);
    g_assert_cmpstr(todo->subject_id, ==, "todoist:12");
    g_assert_cmpstr(todo->subject, ==, "todo.item");
    g_autoptr(LsEvent) reading = event_from(
        "{'event_type':'reading.recorded','payload':{'location':'Living Room','celsius':'21.5'}}", NULL);
    g_assert_cmpstr(reading->subject_id, ==, "sensor:living_room");
    g_assert_cmpfloat(LS_PAYLOAD(ReadingRecorded, reading)->celsius, ==, 21.5);
    g_autoptr(LsEvent) note = event_from(
        "{'event_type':'annotation.added','payload':{'link_subject_id':'link:0000000000000000'}}", NULL);
    g_assert_true(g_str_has_prefix(note->subject_id, "anno:") &&
                  g_str_has_suffix(note->subject_id, note->id));
}

static void test_errors_name_the_field(void)
{
    static const char *const cases[][2] = {
        { "{}", "event_type: " },
        { "{'event_type':'Link Added','subject_id':'a'}", "event_type: " },
        { "{'event_type':'a..b','subject_id':'a'}", "event_type: " },
        { "{'event_type':'a.b'}", "subject_id: " },
        { "{'event_type':'a.b','subject_id':'a','id':'7'}", "id: " },
        { "{'event_type':'a.b','subject_id':'a','causation_id':7}", "causation_id: " },
        { "{'event_type':'a.b','subject_id':'a','occurred_at':'soon'}", "occurred_at: " },
        { "{'event_type':'a.b','subject_id':'a','payload':[]}", "payload: " },
        { "{'event_type':'link.added'}", "url: " },
        { "{'event_type':'link.added','payload':{'url':'javascript:1'}}", "url: " },
        { "{'event_type':'link.added','subject':'x','payload':{'url':'http://a'}}", "subject: " },
        { "{'event_type':'link.added','payload':{'url':'http://a','tags':'a'}}", "tags: " },
        { "{'event_type':'link.trashed','subject_id':'sensor:a'}", "subject_id: " },
        { "{'event_type':'reading.recorded','payload':{'location':'a'}}", "celsius: " },
        { "{'event_type':'reading.recorded','payload':{'location':'a','celsius':'unavailable'}}",
          "celsius: " },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(event_from(cases[i][0], &error));
        g_assert_error(error, LS_ERROR, LS_ERROR_INVALID);
        g_autofree char *start = g_strndup(error->message, strlen(cases[i][1]));
        g_assert_cmpstr(start, ==, cases[i][1]);
    }
}

static LsEvent *page_event(const char *text, const char *html)
{
    Ls__ContentFetched page = LS__CONTENT_FETCHED__INIT;
    page.title = "Gr\xF6n";
    page.author = NULL;
    page.text_content = (char *)text;
    page.reading_html = (char *)html;
    return ls_event_new(&(LsDraft){ .type = &ls_content_fetched, .subject_id = "link:0000000000000000" },
                        &page.base, NULL);
}

static void test_text_is_repaired_and_cut(void)
{
    g_autoptr(LsEvent) small = page_event("a", "<p>a</p>");
    g_assert_cmpstr(LS_PAYLOAD(ContentFetched, small)->title, ==, "Gr\uFFFDn");
    g_assert_false(LS_PAYLOAD(ContentFetched, small)->truncated);

    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) html = g_string_new(NULL);
    for (int i = 0; i < 400000; i++) {
        g_string_append(text, "苔");
        g_string_append(html, "<a href=x>");
    }
    g_autoptr(LsEvent) large = page_event(text->str, html->str);
    g_assert_true(LS_PAYLOAD(ContentFetched, large)->truncated);
    g_assert_cmpuint(large->length, <, 1024 * 1024 - 512);
    g_assert_cmpuint(strlen(LS_PAYLOAD(ContentFetched, large)->text_content), >, 500000);
    g_assert_true(g_str_has_prefix(text->str, LS_PAYLOAD(ContentFetched, large)->text_content));
    g_assert_true(g_str_has_suffix(LS_PAYLOAD(ContentFetched, large)->reading_html, ">"));
}

static void wrap(GByteArray *bytes, guint8 field)
{
    guint8 head[6] = { (guint8)(field << 3 | 2) };
    guint used = 1;
    for (guint length = bytes->len; used == 1 || length > 0; length >>= 7)
        head[used++] = (guint8)((length & 0x7F) | (length > 0x7F ? 0x80 : 0));
    g_byte_array_prepend(bytes, head, used);
}

/* protobuf-c alone overflows its stack on this. */
static void test_deep_nesting_is_refused(void)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (int i = 0; i < 10000; i++) {
        wrap(bytes, 1);
        wrap(bytes, 6);
    }
    static const guint8 outward[] = { 2, 1, 9, 1 }; /* entry value, fields, metadata, base_event */
    for (size_t i = 0; i < G_N_ELEMENTS(outward); i++)
        wrap(bytes, outward[i]);
    g_autoptr(GError) error = NULL;
    g_assert_null(ls_event_parse(bytes->data, bytes->len, LS_LANE_LIVE, 0, &error));
    g_assert_nonnull(strstr(error->message, "nested"));
}

/* Damaged bytes are refused, or give an event that can be written out as valid JSON. */
static void test_mutations(void)
{
    g_autoptr(LsEvent) event = event_from("{'event_type':'link.added','metadata':{'a':[1]},"
                                          "'payload':{'url':'http://a.example','tags':['é'],'x':1}}",
                                          NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        g_autofree guint8 *bytes = g_memdup2(event->bytes, event->length);
        bytes[g_rand_int_range(random, 0, (int)event->length)] = (guint8)g_rand_int(random);
        size_t length = round % 4 ? event->length : (size_t)g_rand_int_range(random, 0, (int)event->length);
        g_autoptr(GError) error = NULL;
        g_autoptr(LsEvent) parsed = ls_event_parse(bytes, length, LS_LANE_LIVE, 0, &error);
        g_assert_true((parsed == NULL) == (error != NULL));
        if (parsed) {
            g_autoptr(json_t) shown = ls_event_to_json(parsed);
            g_autofree char *text = ls_json_dump(shown);
            g_autoptr(json_t) read_back = json_loads(text, 0, NULL);
            g_assert_nonnull(read_back);
            accepted++;
        }
    }
    g_assert_cmpint(accepted, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/event/seed", test_seed_event);
    g_test_add_func("/event/round-trip", test_round_trip);
    g_test_add_func("/event/derived-subjects", test_derived_subjects);
    g_test_add_func("/event/errors-name-the-field", test_errors_name_the_field);
    g_test_add_func("/event/text-is-repaired-and-cut", test_text_is_repaired_and_cut);
    g_test_add_func("/event/deep-nesting-is-refused", test_deep_nesting_is_refused);
    g_test_add_func("/event/mutations", test_mutations);
    return g_test_run();
}
