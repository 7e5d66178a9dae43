#include "subjects/link/link.h"
#include "subjects/import/events.h"
#include "subjects/task.h"
#include "subjects/task/events.h"
#include "tests/unit/common/fixture.h"

#define URL "'url':'https://example.com/article'"
#define IMPORT_ID "01900000-0000-7000-8000-000000000000"

static const LsEvent *add(GPtrArray *events, LsLane lane, const LsEventType *type, const LsEvent *cause,
                          const char *payload)
{
    g_autoptr(json_t) object = json_from(payload);
    const LsDraft draft = {
        .type = type,
        .subject_id = "link:632538290468e7a3",
        .causation_id = cause ? cause->id : NULL,
        .lane = lane,
    };
    LsEvent *event = ls_event_from_payload(&draft, object, NULL);
    g_assert_nonnull(event);
    g_ptr_array_add(events, event);
    return event;
}

#define LIVE(...) add(events, LS_LANE_LIVE, __VA_ARGS__)
#define BULK(...) add(events, LS_LANE_BULK, __VA_ARGS__)

static char *describe(const GPtrArray *events)
{
    g_autoptr(LsLink) link = ls_link_fold(events);
    GString *text = g_string_new(ls_link_status(link));
    g_string_append_printf(text, " '%s'", ls_link_title(link));
    if (*link->note)
        g_string_append_printf(text, " (%s)", link->note);
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        g_string_append_printf(text, " %c%s", tag->origin == LS_TAG_USER ? '#' : '~', tag->name);
    }
    for (LsLinkWork task = 0; task < LS_LINK_WORKS; task++)
        if (link->work[task].cause)
            g_string_append_printf(text, " %s:%s:%u", ls_tasks[task].name,
                                   ls_lane_name(link->work[task].cause->lane), link->work[task].attempts);
    if (ls_link_fetch_error(link))
        g_string_append_printf(text, " !%s", ls_link_fetch_error(link));
    return g_string_free(g_string_append(text, link->trashed ? " trashed" : ""), FALSE);
}

#define EXPECT(expected)                           \
    do {                                           \
        g_autofree char *state = describe(events); \
        g_assert_cmpstr(state, ==, expected);      \
    } while (0)

static void test_pipeline(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    const LsEvent *saved = LIVE(&ls_link_added, NULL, "{" URL ",'tags':['Moss']}");
    LIVE(&ls_link_added, NULL, "{" URL ",'tags':['moss',' ']}");
    EXPECT("new '' #Moss fetch:live:0");
    const LsEvent *fetched = LIVE(&ls_content_fetched, saved, "{'title':'Page','outcome':'ok'}");
    EXPECT("fetched 'Page' #Moss enrich:live:0");
    LIVE(&ls_enrichment_completed, fetched, "{'tags':['moss','fern']}");
    LIVE(&ls_link_added, NULL, "{" URL "}");
    EXPECT("enriched 'Page' #Moss ~fern");
}

static void test_failure_never_replaces_success(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    const LsEvent *saved = LIVE(&ls_link_added, NULL, "{" URL "}");
    LIVE(&ls_work_deferred, saved, "{'task':'fetch','reason':'busy','attempts':1,'retry_at':'2030-01-01'}");
    EXPECT("new '' fetch:live:1 !busy");
    LIVE(&ls_content_fetched, saved, "{'outcome':'failed','fetch_error':'dead'}");
    BULK(&ls_link_added, NULL, "{" URL "}");
    EXPECT("error '' !dead");

    saved = LIVE(&ls_link_added, NULL, "{" URL "}");
    LIVE(&ls_enrichment_completed, LIVE(&ls_content_fetched, saved, "{'title':'Page'}"), "{}");
    LIVE(&ls_content_fetched, BULK(&ls_fetch_requested, NULL, "{}"),
         "{'outcome':'partial','title':'Teaser'}");
    LIVE(&ls_content_fetched, BULK(&ls_fetch_requested, NULL, "{}"),
         "{'outcome':'gone','fetch_error':'404'}");
    EXPECT("enriched 'Page' !404");
}

static void test_the_user_outranks_machines(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    const LsEvent *saved = LIVE(&ls_link_added, NULL, "{" URL ",'title':'Mine','note':'a','tags':['x']}");
    const LsEvent *supplied = LIVE(&ls_content_fetched, saved, "{'title':'Supplied','supplied':true}");
    LIVE(&ls_content_fetched, saved, "{'title':'Fetched'}");
    LIVE(&ls_link_edited, NULL, "{'remove_tags':['X','fern']}");
    LIVE(&ls_enrichment_completed, supplied, "{'tags':['ferns','x','moss']}");
    BULK(&ls_link_added, NULL, "{" URL ",'title':'Imported','note':'b','tags':['x','y']}");
    EXPECT("enriched 'Mine' (a\n\nb) #y ~moss");
    LIVE(&ls_link_edited, NULL, "{'title':'','note':'','add_tags':['x']}");
    EXPECT("enriched 'Supplied' #y #x ~moss");
}

static void test_trash_and_lanes(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    BULK(&ls_link_added, NULL, "{" URL "}");
    EXPECT("new '' fetch:bulk:0");
    LIVE(&ls_link_trashed, NULL, "{}");
    BULK(&ls_link_added, NULL, "{" URL "}");
    EXPECT("new '' trashed");
    LIVE(&ls_link_added, NULL, "{" URL "}");
    EXPECT("new '' fetch:live:0");
}

static void test_a_note_is_dropped_only_as_a_whole_paragraph(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    LIVE(&ls_link_added, NULL, "{" URL ",'skip_fetch':true,'note':'do not buy'}");
    LIVE(&ls_link_added, NULL, "{" URL ",'skip_fetch':true,'note':'buy'}");
    LIVE(&ls_link_added, NULL, "{" URL ",'skip_fetch':true,'note':'do not buy'}");
    LIVE(&ls_link_added, NULL, "{" URL ",'skip_fetch':true,'note':'buy'}");
    EXPECT("new '' (do not buy\n\nbuy)");
    LIVE(&ls_link_edited, NULL, "{'note':'buy'}");
    LIVE(&ls_link_added, NULL, "{" URL ",'skip_fetch':true,'note':'do not buy'}");
    EXPECT("new '' (buy\n\ndo not buy)");
    LIVE(&ls_link_added, NULL, "{" URL ",'skip_fetch':true,'note':'buy\\n\\ndo not buy\\n\\nask'}");
    EXPECT("new '' (buy\n\ndo not buy\n\nask)");
}

static void test_stand_in(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    const LsEvent *fetched = LIVE(&ls_content_fetched, LIVE(&ls_link_added, NULL, "{" URL "}"), "{}");
    LIVE(&ls_enrichment_completed, fetched, "{'tags':['a'],'model_version':'builtin-1','stand_in':true}");
    EXPECT("enriched '' ~a model:live:0");
    LIVE(&ls_enrichment_completed, fetched, "{'tags':['b'],'model_version':'m'}");
    EXPECT("enriched '' ~b");

    const LsEvent *redo = BULK(&ls_enrichment_requested, NULL, "{}");
    BULK(&ls_enrichment_completed, redo, "{'tags':['a'],'model_version':'builtin-1','stand_in':true}");
    EXPECT("enriched '' ~b model:bulk:0");
    BULK(&ls_work_failed, redo, "{'task':'model','reason':'no JSON'}");
    EXPECT("enriched '' ~b");
}

static const LsEvent *import(GPtrArray *events, const LsEventType *type, const LsEvent *cause,
                             const char *payload)
{
    g_autoptr(json_t) object = json_from(payload);
    const LsDraft draft = {
        .type = type,
        .subject_id = "link:632538290468e7a3",
        .source = LS_IMPORT_SOURCE,
        .correlation_id = IMPORT_ID,
        .causation_id = cause ? cause->id : NULL,
        .lane = LS_LANE_BULK,
    };
    g_ptr_array_add(events, ls_event_from_payload(&draft, object, NULL));
    return events->pdata[events->len - 1];
}

static void test_undoing_an_import(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    LIVE(&ls_link_added, NULL, "{" URL ",'tags':['mine']}");
    const LsEvent *saved = import(events, &ls_link_added, NULL, "{" URL ",'tags':['old'],'note':'Theirs'}");
    const LsEvent *page = import(events, &ls_content_fetched, saved, "{'title':'Copy','supplied':true}");
    BULK(&ls_enrichment_completed, page, "{'tags':['fern']}");
    EXPECT("enriched 'Copy' (Theirs) #mine #old ~fern");
    BULK(&ls_link_import_undone, NULL, "{'import_id':'" IMPORT_ID "'}");
    EXPECT("new '' #mine fetch:live:0");
}

static void test_a_real_fetch_outlasts_its_import(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    const LsEvent *saved = import(events, &ls_link_added, NULL, "{" URL ",'tags':['old']}");
    BULK(&ls_link_import_cancelled, NULL, "{'import_id':'" IMPORT_ID "'}");
    EXPECT("new '' #old");
    BULK(&ls_enrichment_completed, BULK(&ls_content_fetched, saved, "{'title':'Page'}"), "{'tags':['fern']}");
    LIVE(&ls_link_added, NULL, "{" URL "}");
    BULK(&ls_link_import_undone, NULL, "{'import_id':'" IMPORT_ID "'}");
    EXPECT("enriched 'Page' ~fern");
}

static void test_order_does_not_matter(void)
{
    static const struct {
        const LsEventType *type;
        const char *payload;
    } moves[] = {
        { &ls_link_added, "{" URL ",'title':'a','note':'n','tags':['x']}" },
        { &ls_link_added, "{" URL ",'title':'b','note':'m','tags':['y']}" },
        { &ls_link_edited, "{'remove_tags':['x'],'title':''}" },
        { &ls_link_trashed, "{}" },
        { &ls_link_restored, "{}" },
        { &ls_fetch_requested, "{}" },
        { &ls_content_fetched, "{'title':'page'}" },
        { &ls_content_fetched, "{'outcome':'blocked','fetch_error':'wall'}" },
        { &ls_enrichment_completed, "{'tags':['x','z'],'stand_in':true}" },
        { &ls_work_failed, "{'task':'fetch','reason':'no'}" },
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GPtrArray) events = ls_events_new();
        for (int i = 0; i < 12; i++) {
            int move = g_rand_int_range(random, 0, G_N_ELEMENTS(moves));
            const LsEvent *cause =
                i > 0 && g_rand_boolean(random) ? events->pdata[g_rand_int_range(random, 0, i)] : NULL;
            add(events, (LsLane)g_rand_int_range(random, 0, LS_LANES), moves[move].type, cause,
                moves[move].payload);
        }
        g_autofree char *in_order = describe(events);
        for (int i = 0; i < 30; i++)
            g_ptr_array_add(events, g_ptr_array_steal_index(events, (guint)g_rand_int_range(random, 0, 12)));
        EXPECT(in_order);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/link/pipeline", test_pipeline);
    g_test_add_func("/link/failure-never-replaces-success", test_failure_never_replaces_success);
    g_test_add_func("/link/the-user-outranks-machines", test_the_user_outranks_machines);
    g_test_add_func("/link/trash-and-lanes", test_trash_and_lanes);
    g_test_add_func("/link/a-note-is-dropped-only-as-a-whole-paragraph",
                    test_a_note_is_dropped_only_as_a_whole_paragraph);
    g_test_add_func("/link/stand-in", test_stand_in);
    g_test_add_func("/link/undoing-an-import", test_undoing_an_import);
    g_test_add_func("/link/a-real-fetch-outlasts-its-import", test_a_real_fetch_outlasts_its_import);
    g_test_add_func("/link/order-does-not-matter", test_order_does_not_matter);
    return g_test_run();
}
