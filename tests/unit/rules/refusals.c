/* What a rule or an agent gave one link of an entry, against what the user took off another. */
#include "services/automator/rules/refusals.h"

#include "tests/unit/rules/history.h"

#define GIVE "'add_tags':['Code','other']"
#define TAKE "'remove_tags':['code']"
/* clang-format off */
#define ENRICHED { AGENT, "enrichment.completed", "{'tags':['Code','other'],'model_version':'builtin'}" }
/* clang-format on */

typedef struct {
    const char *name;
    const char *tags;    /* that the second link is left with */
    const char *offered; /* to it by a further rule */
    Line first[5], second[5];
} Case;

/* clang-format off */
static const Case cases[] = {
    { "removed", "other", "other", { SAVE(""), RULED(0, GIVE), EDIT(TAKE) }, { SAVE(""), RULED(0, GIVE) } },
    { "not-removed", "Code other", "Code other", { SAVE("") }, { SAVE(""), RULED(0, GIVE) } },
    { "removal-undone", "Code other", "Code other", { SAVE(""), EDIT(TAKE), UNDONE(1) }, { SAVE(""), RULED(0, GIVE) } },
    { "given-again", "Code other", "Code other", { SAVE(""), EDIT(TAKE), EDIT(GIVE) }, { SAVE(""), RULED(0, GIVE) } },
    { "removed-by-a-rule", "Code other", "Code other", { SAVE(""), RULED(0, TAKE) }, { SAVE(""), RULED(0, GIVE) } },
    { "saved-with-it", "code other", "other", { SAVE(""), EDIT(TAKE) }, { SAVE(",'tags':['code']"), RULED(0, GIVE) } },
    { "given-by-hand-too", "Code other", "other", { SAVE(""), EDIT(TAKE) }, { SAVE(""), RULED(0, GIVE), EDIT(GIVE) } },
    { "applied", "Code other", "other", { SAVE(""), EDIT(TAKE) }, { SAVE(""), APPLY(GIVE) } },
    { "enriched", "other", "Code other", { SAVE(""), EDIT(TAKE) }, { SAVE(""), ENRICHED } },
    { "enriched-and-not-removed", "Code other", "Code other", { SAVE(""), ENRICHED }, { SAVE(""), ENRICHED } },
    { "enriched-and-removed-by-a-rule", "Code other", "Code other", { SAVE(""), RULED(0, TAKE) }, { SAVE(""), ENRICHED } },
    { "refused-itself", "", "Code other", { SAVE("") }, { SAVE(""), EDIT(TAKE) } },
};
/* clang-format on */

static char *join(GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    return g_strjoinv(" ", (char **)names->pdata);
}

static const LsLink *find_link(const LsFoldedEntry *entry, const GPtrArray *history)
{
    const LsLink *link = entry->links->pdata[0];
    return link->events->pdata[0] == history->pdata[0] ? link : entry->links->pdata[1];
}

static void test_case(const void *data)
{
    const Case *known = data;
    g_autoptr(GPtrArray) first = history_of(known->first), second = history_of(known->second);
    g_autoptr(GPtrArray) histories = g_ptr_array_new();
    g_ptr_array_add(histories, first);
    g_ptr_array_add(histories, second);
    g_autoptr(LsFoldedEntry) before = ls_folded_entry_new(histories, NULL);
    ls_refusals_enforce(before, 0, second);

    g_autoptr(LsFoldedEntry) after = ls_folded_entry_new(histories, NULL);
    const LsLink *link = find_link(after, second);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < link->tags->len; i++)
        g_ptr_array_add(names, (char *)g_array_index(link->tags, LsLinkTag, i).name);
    g_autofree char *tags = join(names);
    g_assert_cmpstr(tags, ==, known->tags);

    g_autoptr(GPtrArray) further = ls_events_new();
    ls_refusals_enforce(after, 0, further);
    g_assert_cmpuint(further->len, ==, 0);

    const Ls__LinkEdited edit = { .n_add_tags = 2, .add_tags = (char *[]){ "Code", "other" } };
    g_autoptr(GPtrArray) allowed = ls_refusals_filter(after, link, &edit);
    g_autofree char *offered = join(allowed);
    g_assert_cmpstr(offered, ==, known->offered);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/rule-refusals/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
