/* What agents' findings do to a link. */
#include "subjects/link/findings.h"
#include "common/json.h"
#include "tests/unit/common/fixture.h"

#define ABOUT "'subject_id':'link:632538290468e7a3'"
#define CHANGE "'0198c0de-0000-7000-8000-000000000001'"
#define SAVE \
    "{'event_type':'link.added','payload':{'url':'https://example.com/article','visibility':'public'}}"
#define FOUND(payload) "{'event_type':'findings.reported'," ABOUT ",'payload':{" payload "}}"
#define EDIT(payload) "{'event_type':'link.edited'," ABOUT ",'payload':{" payload "}}"
#define ENRICHED(tags) "{'event_type':'enrichment.completed'," ABOUT ",'payload':{'tags':[" tags "]}}"

/* "titles | tags | the tags that visitors see", where the user's have a star. */
static char *describe(const char *const *history)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    g_ptr_array_add(events, event_from(SAVE, NULL));
    for (const char *const *text = history; *text; text++)
        g_ptr_array_insert(events, 0, event_from(*text, NULL));
    g_autoptr(LsLink) link = ls_link_fold(events);
    g_autoptr(json_t) findings = ls_link_findings_json(link);
    g_autoptr(json_t) view = ls_link_visitor_view(link);
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(findings); i++)
        g_string_append_printf(line, "%s ", ls_json_text(json_array_get(findings, i), "title"));
    g_string_append_c(line, '|');
    for (guint i = 0; i < link->tags->len; i++) {
        const LsLinkTag *tag = &g_array_index(link->tags, LsLinkTag, i);
        g_string_append_printf(line, " %s%s", tag->name, tag->origin == LS_TAG_USER ? "*" : "");
    }
    g_string_append(line, " |");
    for (size_t i = 0; i < json_array_size(json_object_get(view, "tags")); i++)
        g_string_append_printf(line, " %s",
                               json_string_value(json_array_get(json_object_get(view, "tags"), i)));
    return g_string_free(line, FALSE);
}

static void test_histories(void)
{
    static const struct {
        const char *expected;
        const char *history[5];
    } cases[] = {
        { "A B | fern moss |",
          { FOUND("'agent':'b','title':'B','tags':['moss','fern']"),
            FOUND("'agent':'a','title':'A','tags':['fern']") } },
        { "New | peat |",
          { FOUND("'agent':'a','title':'Old','tags':['fern']"),
            FOUND("'agent':'a','title':'New','tags':['peat']") } },
        { "| |", { FOUND("'agent':'a','title':'A','tags':['fern']"), FOUND("'agent':'a'") } },
        { "A | |",
          { FOUND("'agent':'a','tags':['fern']"), EDIT("'remove_tags':['fern']"),
            FOUND("'agent':'a','title':'A','tags':['Ferns']") } },
        { "A | fern* peat | fern",
          { FOUND("'agent':'a','title':'A','tags':['fern','peat']"),
            EDIT("'add_tags':['fern'],'approved':true") } },
        { "A | moss fern | moss",
          { ENRICHED("'bog'"), FOUND("'agent':'a','title':'A','tags':['fern','moss']"),
            ENRICHED("'moss'") } },
        { "A | |",
          { "{'event_type':'findings.reported'," ABOUT ",'correlation_id':" CHANGE
            ",'payload':{'agent':'a','title':'A'}}",
            "{'event_type':'change.undone','subject':'link'," ABOUT ",'payload':{'change_id':" CHANGE
            "}}" } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = describe(cases[i].history);
        g_assert_cmpstr(found, ==, cases[i].expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/findings/histories", test_histories);
    return g_test_run();
}
