/* What the fold makes of a rule's edit. */
#include "subjects/link/ruled.h"
#include "tests/unit/rules/history.h"

typedef struct {
    const char *name;
    const char *state;
    Line lines[6];
} Case;

/* clang-format off */
static const Case cases[] = {
    { "acts", "#code archived ruled", { SAVE(""), RULED(0, "'add_tags':['code'],'archived':true") } },
    { "late", "#other ruled",
      { SAVE(""), EDIT("'archived':false,'remove_tags':['Code']"), RULED(0, "'add_tags':['code','other'],'archived':true") } },
    { "edit-before-fetch", "ruled", { SAVE(""), EDIT("'read':false"), FETCHED("moss"), RULED(2, "'read':true") } },
    { "edit-that-made-it-match", "ruled", { SAVE(",'read':true"), EDIT("'read':false"), RULED(1, "'read':true") } },
    { "later-tagging", "#done archived ruled",
      { SAVE(""), EDIT("'archived':false"), EDIT("'add_tags':['done']"), RULED(2, "'archived':true") } },
    { "undone-edit", "archived ruled", { SAVE(""), EDIT("'archived':false"), UNDONE(1), RULED(0, "'archived':true") } },
    { "swaps-a-tag", "#new ruled",
      { SAVE(""), EDIT("'add_tags':['old']"), RULED(1, "'add_tags':['new'],'remove_tags':['old']") } },
    { "tag-given-since", "#old ruled", { SAVE(""), EDIT("'add_tags':['old']"), RULED(0, "'remove_tags':['old']") } },
    { "saved-again", "#old read ruled",
      { SAVE(""), SAVE(",'tags':['old'],'read':true"), RULED(0, "'remove_tags':['old'],'read':false") } },
    { "after-another-rule", "#a ruled", { SAVE(""), RULED(0, "'remove_tags':['a']"), RULED(1, "'add_tags':['a']") } },
    { "after-user-and-rule", "ruled",
      { SAVE(""), EDIT("'remove_tags':['a']"), RULED(0, "'remove_tags':['a']"), RULED(0, "'add_tags':['a']") } },
    { "fills-gaps", "note=mine title=Theirs ruled",
      { SAVE(",'note':'mine'"), RULED(0, "'note':'theirs','title':'Theirs'") } },
    { "applied", "#a note=mine archived ruled",
      { SAVE(",'note':'mine'"), EDIT("'archived':false"), APPLY("'archived':true,'add_tags':['a'],'note':'theirs'") } },
    { "applied-and-undone", "", { SAVE(""), APPLY("'add_tags':['a']"), UNDONE(1) } },
    { "cause-undone", "", { SAVE(""), EDIT("'add_tags':['done']"), RULED(1, "'archived':true"), UNDONE(1) } },
    { "import-undone", "gone", { IMPORTED(""), RULED(0, "'add_tags':['a']"), IMPORT_UNDONE(0) } },
    { "import-undone-after-fetch", "gone",
      { IMPORTED(""), FETCHED("moss"), RULED(1, "'add_tags':['a']"), APPLY("'read':true"), IMPORT_UNDONE(0) } },
};
/* clang-format on */

static char *describe(const LsLink *link)
{
    if (!link->url)
        return g_strdup("gone");
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < link->tags->len; i++)
        g_string_append_printf(words, "#%s ", g_array_index(link->tags, LsLinkTag, i).name);
    if (*link->note)
        g_string_append_printf(words, "note=%s ", link->note);
    if (*link->title)
        g_string_append_printf(words, "title=%s ", link->title);
    g_string_append_printf(words, "%s%s%s", link->read ? "read " : "", link->archived ? "archived " : "",
                           ls_link_is_ruled(link, "rule:one") ? "ruled" : "");
    return g_strstrip(g_string_free(words, FALSE));
}

static void test_case(const void *data)
{
    const Case *known = data;
    g_autoptr(GPtrArray) events = history_of(known->lines);
    g_autoptr(LsLink) link = ls_link_fold(events);
    g_autofree char *state = describe(link);
    g_assert_cmpstr(state, ==, known->state);
}

/* Anyone with a full token can post an edit in a rule's name, so some of these are no rule's. */
static void test_shows_visitors_nothing(void)
{
    static const Line moves[] = {
        EDIT("'visibility':'public'"),
        EDIT("'visibility':'private'"),
        EDIT("'add_tags':['mine'],'title':''"),
        { AGENT, "content.fetched", "{'title':'Inbox','text_content':'x','supplied':true}" },
        { AGENT, "enrichment.completed", "{'tags':['fern'],'summary_short':'Summary'}" },
        RULED(0, "'add_tags':['secret','fern'],'title':'Theirs','description':'Theirs'"),
        RULED(0, "'visibility':'public','approved':true"),
        APPLY("'add_tags':['secret'],'title':'Theirs','visibility':'unlisted'"),
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(23);
    guint compared = 0;
    for (int round = 0; round < 300; round++) {
        g_autoptr(GPtrArray) events = history_of((const Line[]){ SAVE(""), { 0 } });
        g_autoptr(json_t) seen = NULL;
        for (int step = 0; step < 10; step++) {
            const Line *move = &moves[g_rand_int_range(random, 0, G_N_ELEMENTS(moves))];
            add_line(events, move);
            g_autoptr(LsLink) link = ls_link_fold(events);
            g_autoptr(json_t) before = g_steal_pointer(&seen);
            seen = ls_link_visitor_view(link);
            if (move->maker != RULE && move->maker != APPLIED)
                continue;
            g_assert_true(before ? json_equal(before, seen) : !seen);
            compared += before != NULL;
        }
    }
    g_assert_cmpuint(compared, >, 200);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/rule-edits/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/rule-edits/shows-visitors-nothing", test_shows_visitors_nothing);
    return g_test_run();
}
