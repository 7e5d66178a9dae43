#include "common/tag-aliases.h"
#include "tests/unit/common/fixture.h"

#define TAGS 6

/* The rule, said plainly: @leads_to has each tag's target, or -1. */
static void rename_plainly(int leads_to[TAGS], int from, int to)
{
    if (leads_to[to] >= 0 && leads_to[to] != from)
        to = leads_to[to];
    for (int tag = 0; tag < TAGS; tag++)
        if (leads_to[tag] == from)
            leads_to[tag] = to;
    leads_to[from] = leads_to[to] = to;
}

static void assert_folds_to(const GPtrArray *events, const int leads_to[TAGS])
{
    g_autoptr(GTree) aliases = ls_tag_aliases_fold(events);
    for (int tag = 0; tag < TAGS; tag++) {
        const LsTagAlias *alias = g_tree_lookup(aliases, (char[]){ (char)('a' + tag), '\0' });
        g_assert_cmpint(alias ? alias->to_slug[0] - 'a' : -1, ==, leads_to[tag]);
        g_assert_cmpint(alias ? alias->to_name[0] - 'A' : -1, ==, leads_to[tag]);
    }
}

static void test_any_renames_follow_the_rule(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GPtrArray) events = ls_events_new();
        int leads_to[TAGS];
        memset(leads_to, -1, sizeof leads_to);
        while (events->len < 12) {
            int from = g_rand_int_range(random, 0, TAGS);
            int to = g_rand_int_range(random, 0, TAGS);
            g_autofree char *text = g_strdup_printf(
                "{'event_type': 'tag.renamed', 'payload': {'from': '%c', 'to': '%c'}}", 'a' + from, 'A' + to);
            g_ptr_array_add(events, event_from(text, NULL));
            rename_plainly(leads_to, from, to);
            assert_folds_to(events, leads_to);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tag-aliases/any-renames-follow-the-rule", test_any_renames_follow_the_rule);
    return g_test_run();
}
