#include "subjects/link/link.h"
#include "subjects/tags/slug.h"
#include "tests/unit/common/fixture.h"

#define TAGS 5
#define LINK "link:632538290468e7a3"

/* The rule, said plainly: a use has a name, which each rename changes there and then. */
typedef struct {
    int uses[64]; /* -1 once removed */
    int count;
} Plain;

static void rename_plainly(Plain *plain, int from, int to)
{
    for (int i = 0; i < plain->count; i++)
        if (plain->uses[i] == from)
            plain->uses[i] = to;
}

static guint shown_plainly(const Plain *plain)
{
    guint shown = 0;
    for (int i = 0; i < plain->count; i++)
        shown |= plain->uses[i] >= 0 ? 1U << plain->uses[i] : 0;
    return shown;
}

static guint shown(const GPtrArray *events, const GPtrArray *tag_events)
{
    g_autoptr(LsTagRenames) renames = ls_tag_renames_fold(tag_events);
    g_autoptr(GTree) aliases = ls_tag_renames_aliases(renames);
    g_autoptr(LsLink) link = ls_link_fold_renamed(events, renames);
    guint tags = 0;
    for (guint i = 0; i < link->tags->len; i++) {
        const char *identity = g_array_index(link->tags, LsLinkTag, i).identity;
        const LsTagAlias *alias = g_tree_lookup(aliases, identity);
        const char *slug = alias ? alias->to_slug : identity;
        g_assert_cmpstr(slug, ==, ls_tag_identity_at(renames, identity, G_MAXINT64));
        tags |= 1U << (slug[0] - 'a');
    }
    return tags;
}

static char *identities(const GPtrArray *events, const GPtrArray *tag_events)
{
    g_autoptr(LsTagRenames) renames = ls_tag_renames_fold(tag_events);
    g_autoptr(LsLink) link = ls_link_fold_renamed(events, renames);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < link->tags->len; i++)
        g_string_append_printf(text, "%s ", g_array_index(link->tags, LsLinkTag, i).identity);
    return g_string_free(text, FALSE);
}

G_GNUC_PRINTF(3, 4) static const LsEvent *add(GPtrArray *events, const char *type, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *payload = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text =
        g_strdup_printf("{'event_type': '%s', 'subject_id': '" LINK "', 'payload': {%s}}", type, payload);
    g_ptr_array_add(events, event_from(text, NULL));
    return events->pdata[events->len - 1];
}

static void test_the_users_tags_follow_the_rule(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GPtrArray) events = ls_events_new();
        g_autoptr(GPtrArray) renames = ls_events_new();
        Plain plain = { 0 };
        for (int step = 0; step < 16; step++) {
            int tag = g_rand_int_range(random, 0, TAGS);
            int to = g_rand_int_range(random, 0, TAGS);
            int move = g_rand_int_range(random, 0, 6);
            if (move < 2) {
                add(events, "link.edited", "'add_tags': ['%c']", 'a' + tag);
                plain.uses[plain.count++] = tag;
            } else if (move == 2) {
                add(events, "link.edited", "'remove_tags': ['%c']", 'A' + tag);
                rename_plainly(&plain, tag, -1);
            } else {
                const LsEvent *rename =
                    add(renames, "tag.renamed", "'from': '%c', 'to': '%c'", 'a' + tag, 'A' + to);
                if (move == 3)
                    add(renames, "tag.rename_undone", "'rename_id': '%s'", rename->id);
                else
                    rename_plainly(&plain, tag, to);
            }
            g_assert_cmphex(shown(events, renames), ==, shown_plainly(&plain));
        }
    }
}

/* The materializer relies on it: a rename refolds no link. */
static void test_a_later_rename_changes_no_identity(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 150; round++) {
        g_autoptr(GPtrArray) events = ls_events_new();
        g_autoptr(GPtrArray) renames = ls_events_new();
        for (int step = 0; step < 12; step++) {
            int tag = 'a' + g_rand_int_range(random, 0, TAGS);
            int other = 'a' + g_rand_int_range(random, 0, TAGS);
            if (g_rand_boolean(random))
                add(events, "link.edited", "'%s_tags': ['%c']", g_rand_boolean(random) ? "add" : "remove",
                    tag);
            else
                add(events, "enrichment.completed", "'tags': ['%c', '%c']", tag, other);
            g_autofree char *before = identities(events, renames);
            if (renames->len > 0 && g_rand_int_range(random, 0, 4) == 0)
                add(renames, "tag.rename_undone", "'rename_id': '%s'",
                    ((LsEvent *)renames->pdata[g_rand_int_range(random, 0, (int)renames->len)])->id);
            else
                add(renames, "tag.renamed", "'from': '%c', 'to': '%c'", other,
                    'a' + g_rand_int_range(random, 0, TAGS));
            g_autofree char *after = identities(events, renames);
            g_assert_cmpstr(before, ==, after);
        }
    }
}

static void test_machines_are_bound_until_the_name_is_back(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    g_autoptr(GPtrArray) renames = ls_events_new();
    add(renames, "tag.renamed", "'from': 'a', 'to': 'b'");
    add(events, "enrichment.completed", "'tags': ['a']");
    g_assert_cmphex(shown(events, renames), ==, 2);
    add(events, "link.edited", "'add_tags': ['a']");
    g_assert_cmphex(shown(events, renames), ==, 3);
    add(events, "link.edited", "'remove_tags': ['a']");
    g_assert_cmphex(shown(events, renames), ==, 2);
    add(renames, "tag.renamed", "'from': 'c', 'to': 'a'");
    add(events, "link.edited", "'add_tags': ['a'], 'remove_tags': ['b']");
    add(events, "enrichment.completed", "'tags': ['a', 'b']");
    g_assert_cmphex(shown(events, renames), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tag-renames/the-users-tags-follow-the-rule", test_the_users_tags_follow_the_rule);
    g_test_add_func("/tag-renames/a-later-rename-changes-no-identity",
                    test_a_later_rename_changes_no_identity);
    g_test_add_func("/tag-renames/machines-are-bound-until-the-name-is-back",
                    test_machines_are_bound_until_the_name_is_back);
    return g_test_run();
}
