/* What visitors see, over random histories. Text that must never show has "secret" in it. */
#include "common/json.h"
#include "subjects/link/link.h"
#include "tests/unit/common/fixture.h"

#define URL "'url':'https://name:secret@example.com/article?utm_source=secret'"

typedef enum {
    OWNER,
    SAVER, /* a token that may only save */
    AGENT,
} Maker;

typedef struct {
    Maker maker;
    const LsEventType *type;
    const char *payload;
} Move;

static const Move moves[] = {
    { OWNER, &ls_link_added, "{" URL ",'title':'Mine','note':'secret','tags':['mine']}" },
    { OWNER, &ls_link_added, "{" URL ",'visibility':'public'}" },
    { OWNER, &ls_link_edited, "{'visibility':'public'}" },
    { OWNER, &ls_link_edited, "{'visibility':'unlisted'}" },
    { OWNER, &ls_link_edited, "{'visibility':'private'}" },
    { OWNER, &ls_link_edited, "{'title':'','note':'secret too','remove_tags':['theirs']}" },
    { OWNER, &ls_link_edited, "{'approved':true}" },
    { OWNER, &ls_link_trashed, "{}" },
    { OWNER, &ls_link_restored, "{}" },
    { OWNER, &ls_content_fetched, "{'title':'Inbox','text_content':'secret','supplied':true}" },
    { SAVER, &ls_link_added,
      "{" URL ",'title':'Theirs','description':'Theirs','page_title':'Theirs','tags':['theirs','ferns'],'"
      "pinned':true}" },
    { SAVER, &ls_content_fetched, "{'title':'Inbox','text_content':'secret','supplied':true}" },
    { AGENT, &ls_content_fetched, "{'title':'Page','text_content':'secret'}" },
    { AGENT, &ls_enrichment_completed,
      "{'tags':['fern'],'summary_short':'Summary','summary_long':'secret'}" },
};

static void make(GPtrArray *events, const Move *move)
{
    g_autoptr(json_t) payload = json_from(move->payload);
    const LsDraft draft = { .type = move->type,
                            .subject_id = "link:632538290468e7a3",
                            .save_only = move->maker == SAVER };
    g_ptr_array_add(events, ls_event_from_payload(&draft, payload, NULL));
}

static void check_move(const Move *move, const LsLink *before, const LsLink *after)
{
    g_autoptr(json_t) seen_before = ls_link_visitor_view(before);
    g_autoptr(json_t) seen = ls_link_visitor_view(after);
    g_autofree char *text = seen ? ls_json_dump(seen) : g_strdup("");
    g_assert_null(strstr(text, "secret"));
    if (seen && !seen_before)
        g_assert_true(move->maker == OWNER &&
                      (strstr(move->payload, "visibility") || move->type == &ls_link_restored));
    if (move->maker == SAVER && before->url) {
        g_assert_true(seen ? json_equal(seen, seen_before) : !seen_before);
        g_assert_cmpstr(ls_link_title(after), ==, ls_link_title(before));
        g_assert_cmpstr(after->description, ==, before->description);
        g_assert_true(after->pinned == before->pinned && after->content == before->content);
    }
    if (after->content && after->content->supplied && !after->approved)
        g_assert_true(!strstr(text, "Inbox") && !strstr(text, "Summary") && !strstr(text, "\"fern\""));
}

static void test_only_the_owner_publishes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    guint shown = 0;
    for (int round = 0; round < 400; round++) {
        g_autoptr(GPtrArray) events = ls_events_new();
        make(events, &moves[round % 2 ? 0 : 10]);
        g_autoptr(LsLink) before = ls_link_fold(events);
        for (int step = 0; step < 12; step++) {
            const Move *move = &moves[g_rand_int_range(random, 0, G_N_ELEMENTS(moves))];
            make(events, move);
            LsLink *after = ls_link_fold(events);
            check_move(move, before, after);
            shown += after->shared_by && !after->trashed;
            ls_link_free(before);
            before = after;
        }
    }
    g_assert_cmpuint(shown, >, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/visitor/only-the-owner-publishes", test_only_the_owner_publishes);
    return g_test_run();
}
