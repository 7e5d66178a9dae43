/* With which event a link came to match. */
#include "services/automator/rules/cause.h"

#include "tests/unit/rules/history.h"

enum {
    MATCHED_ALREADY = -1,
    NO_MATCH = -2,
};

typedef struct {
    const char *name;
    const char *q;
    guint rule_from; /* the first event that the rule was there for */
    int cause;
    Line lines[6];
} Case;

/* clang-format off */
static const Case cases[] = {
    { "save", "site:example.com", 0, 0, { SAVE(""), FETCHED("moss"), EDIT("'read':true") } },
    { "fetch", "moss", 0, 1, { SAVE(""), FETCHED("moss"), EDIT("'read':true") } },
    { "tagging", "#a", 1, 2, { SAVE(""), FETCHED("moss"), EDIT("'add_tags':['a']"), EDIT("'read':true") } },
    { "machine-tag", "#fern", 0, 2, { SAVE(""), FETCHED("moss"), { AGENT, "enrichment.completed", "{'tags':['fern']}" } } },
    { "another-rule", "#a", 0, 1, { SAVE(""), RULED(0, "'add_tags':['a']") } },
    { "library", "site:example.com", 1, MATCHED_ALREADY, { SAVE(""), FETCHED("moss"), SAVE("") } },
    { "anew", "#a", 1, 2, { SAVE(",'tags':['a']"), EDIT("'remove_tags':['a']"), EDIT("'add_tags':['a']") } },
    { "no-longer", "#a", 0, NO_MATCH, { SAVE(",'tags':['a']"), EDIT("'remove_tags':['a']") } },
    { "undo", "is:unread", 1, MATCHED_ALREADY, { SAVE(""), APPLY("'read':true"), UNDONE(1) } },
    { "imported-again", "site:example.com", 1, 2, { IMPORTED(""), IMPORT_UNDONE(0), IMPORTED("") } },
    { "page-to-come", "-moss", 0, NO_MATCH, { SAVE("") } },
    { "page-came", "-moss", 0, 1, { SAVE(""), FETCHED("fern") } },
    { "no-page-to-come", "-moss", 0, 0, { SAVE(",'skip_fetch':true") } },
    { "type-to-come", "-type:pdf", 0, NO_MATCH, { SAVE("") } },
    { "language-to-come", "-lang:en", 0, NO_MATCH, { SAVE(""), FETCHED("Moos") } },
    { "language-came", "-lang:en", 0, 2, { SAVE(""), FETCHED("Moos"), { AGENT, "enrichment.completed", "{'language':'de'}", 1 } } },
    { "lacks-a-tag", "-#a -is:annotated", 0, 0, { SAVE("") } },
};
/* clang-format on */

static void test_case(const void *data)
{
    const Case *known = data;
    g_autoptr(GPtrArray) events = history_of(known->lines);
    g_autoptr(GPtrArray) histories = g_ptr_array_new();
    g_ptr_array_add(histories, events);
    g_autoptr(LsFoldedEntry) entry = ls_folded_entry_new(histories, NULL);
    g_autoptr(LsTerm) term = ls_term_parse(known->q, NULL);
    g_assert_cmpint(ls_rule_holds(term, entry), ==, known->cause != NO_MATCH);
    if (known->cause == NO_MATCH)
        return;
    const LsEvent *first = events->pdata[known->rule_from];
    g_assert_true(ls_rule_find_cause(term, entry, first->received_at) ==
                  (known->cause == MATCHED_ALREADY ? NULL : events->pdata[known->cause]));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/rule-cause/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
