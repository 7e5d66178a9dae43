#include "subjects/any/events.h"
#include "subjects/link/link.h"
#include "tests/unit/common/fixture.h"

#define OTHER "link:0000000000000001"
#define SOURCE                                                                                         \
    "'sources':[{'file':{'sha256':'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855'," \
    "'media_type':'application/gzip','role':'source'}}]"

static const LsEvent *add(GPtrArray *events, const LsEventType *type, const LsEvent *cause,
                          const char *format, ...) G_GNUC_PRINTF(4, 5);

static const LsEvent *add(GPtrArray *events, const LsEventType *type, const LsEvent *cause,
                          const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *payload = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(json_t) object = json_from(payload);
    const LsDraft draft = { type, .subject = "link", .subject_id = "link:632538290468e7a3",
                            .causation_id = cause ? cause->id : NULL };
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_from_payload(&draft, object, &error);
    g_assert_no_error(error);
    g_ptr_array_add(events, event);
    return event;
}

#define ADD(type, ...) add(events, &(type), NULL, __VA_ARGS__)
#define FETCHED(...) ADD(ls_content_fetched, __VA_ARGS__)
#define RESTORE(page) ADD(ls_version_restored, "{'version_id':'%s'}", (page)->id)
#define UNDO(change) ADD(ls_change_undone, "{'change_id':'%s'}", (change)->correlation_id)
#define SUMMARISE(cause, text) add(events, &ls_enrichment_completed, cause, "{'summary_short':'%s'}", text)

static char *describe(const GPtrArray *events)
{
    g_autoptr(LsLink) link = ls_link_fold(events);
    GString *text = g_string_new(ls_link_title(link));
    if (link->enrichment)
        g_string_append_printf(text, " (%s)", link->enrichment->summary_short);
    if (link->work[LS_WORK_ENRICH].cause)
        g_string_append(text, " enrich");
    if (link->held)
        g_string_append_printf(text, " held:%s", LS_PAYLOAD(ContentFetched, link->held)->title);
    if (link->life != LS_LIFE_ALIVE)
        g_string_append_printf(text, " %s", ls_life_names[link->life]);
    return g_string_free(g_string_append(text, link->alias_of ? " merged" : ""), FALSE);
}

#define EXPECT(expected)                           \
    do {                                           \
        g_autofree char *state = describe(events); \
        g_assert_cmpstr(state, ==, expected);      \
    } while (0)

static GPtrArray *saved(void)
{
    GPtrArray *events = ls_events_new();
    ADD(ls_link_added, "{'url':'https://example.com/article'}");
    return events;
}

static void test_holding_back(void)
{
    g_autoptr(GPtrArray) events = saved();
    const LsEvent *first = FETCHED("{'title':'Moss'}");
    SUMMARISE(first, "moss");
    const LsEvent *casino = FETCHED("{'title':'Casino','held_back':'unrelated','alias_of':'" OTHER "'}");
    EXPECT("Moss (moss) held:Casino dead");
    const LsEvent *kept = RESTORE(first);
    EXPECT("Moss (moss) dead");
    UNDO(kept);
    RESTORE(casino);
    EXPECT("Casino (moss) enrich");
    FETCHED("{'title':'Teaser','held_back':'a reason of a later release'}");
    EXPECT("Casino (moss) enrich held:Teaser");
    FETCHED("{'title':'Updated'}");
    EXPECT("Updated (moss) enrich");
}

/* Events from before pages were compared say nothing of it, and fold as they did. */
static void test_unjudged_pages_replace(void)
{
    g_autoptr(GPtrArray) events = saved();
    const LsEvent *first = FETCHED("{'title':'Moss','word_count':900}");
    FETCHED("{'title':'Casino','word_count':9,'alias_of':'" OTHER "'}");
    EXPECT("Casino enrich merged");
    RESTORE(first);
    EXPECT("Moss enrich merged");
}

static void test_the_summary_follows(void)
{
    g_autoptr(GPtrArray) events = saved();
    const LsEvent *first = FETCHED("{'title':'One'}");
    SUMMARISE(FETCHED("{'title':'Two'}"), "two");
    const LsEvent *restored = RESTORE(first);
    SUMMARISE(restored, "one");
    EXPECT("One (one)");
    UNDO(restored);
    EXPECT("Two (two)");

    restored = RESTORE(first);
    SUMMARISE(ADD(ls_enrichment_requested, "{}"), "one again");
    SUMMARISE(UNDO(restored), "two again");
    EXPECT("Two (two again)");
    UNDO(RESTORE(first));
    RESTORE(restored);
    EXPECT("Two (two again)");
}

static void test_rereading(void)
{
    g_autoptr(GPtrArray) events = saved();
    const LsEvent *unread = FETCHED("{'outcome':'failed','fetch_error':'no text'," SOURCE "}");
    const LsEvent *rescued = FETCHED("{'title':'One','read_from':'%s'," SOURCE "}", unread->id);
    EXPECT("One enrich");
    FETCHED("{'outcome':'gone','fetch_error':'404'}");
    FETCHED("{'title':'Better','read_from':'%s'," SOURCE "}", rescued->id);
    EXPECT("Better enrich dead");
    FETCHED("{'title':'Overtaken','read_from':'%s'," SOURCE "}", rescued->id);
    EXPECT("Better enrich dead");
}

static void test_checks(void)
{
    g_autoptr(GPtrArray) events = saved();
    const LsEvent *page = FETCHED("{'title':'Moss'}");
    ADD(ls_link_checked, "{'state':'failing'}");
    EXPECT("Moss enrich failing");
    const LsEvent *died = ADD(ls_link_checked, "{'state':'dead','reason':'silent'}");
    FETCHED("{'outcome':'blocked','fetch_error':'403'}");
    g_autoptr(LsLink) link = ls_link_fold(events);
    g_assert_cmpint(link->life_since, ==, ls_event_time(died));
    g_assert_true(link->page == page);
    FETCHED("{'title':'Mine','supplied':true}");
    EXPECT("Mine enrich dead");
    FETCHED("{'title':'Moss'}");
    EXPECT("Mine enrich");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pages/holding-back", test_holding_back);
    g_test_add_func("/pages/unjudged-pages-replace", test_unjudged_pages_replace);
    g_test_add_func("/pages/the-summary-follows", test_the_summary_follows);
    g_test_add_func("/pages/rereading", test_rereading);
    g_test_add_func("/pages/checks", test_checks);
    return g_test_run();
}
