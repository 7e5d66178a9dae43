#include "subjects/token/keyring.h"

#include "common/config.h"
#include "services/ingest/tokens/browser-name.h"
#include "services/ingest/tokens/code.h"
#include "subjects/token/events.h"

#include <string.h>

#define NOON ((gint64)1800000000 * G_USEC_PER_SEC)

static LsTokenId id_of(const char *secret)
{
    return ls_token_id(ls_digest(secret, strlen(secret)).text);
}

static LsEvent *creation_of(const LsToken *token)
{
    Ls__TokenCreated created = ls_token_payload(token);
    g_autofree char *extra_json = created.extra_json;
    LsDraft draft = { &ls_token_created, .subject_id = token->id.text, .occurred_at = &token->created_at };
    return ls_event_new(&draft, &created.base, NULL);
}

/* The token's name is its secret too. @parent is a browser's, or NULL. */
static LsEvent *creation(const char *name, const char *parent)
{
    LsTokenId parent_id = id_of(parent ? parent : "");
    LsToken token = { id_of(name), ls_digest(name, strlen(name)), (char *)name, LS_SCOPE_READ,
                      NOON,        parent ? parent_id.text : NULL };
    return creation_of(&token);
}

static LsEvent *revocation(const char *name)
{
    LsTokenId id = id_of(name);
    return ls_event_new(&(LsDraft){ &ls_token_revoked, .subject_id = id.text }, NULL, NULL);
}

/* Takes @event. */
static void teach(LsKeyring *keyring, LsEvent *event)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    g_ptr_array_add(events, event);
    ls_keyring_learn(keyring, events);
}

static bool works(LsKeyring *keyring, const char *secret)
{
    const LsToken *token = ls_keyring_recall(keyring, secret);
    return token && ls_keyring_in_force(keyring, token);
}

static void test_any_order(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    const char *const made[][2] = { { "kept" },
                                    { "lost" },
                                    { "on-kept", "kept" },
                                    { "on-lost", "lost" },
                                    { "signed-out", "kept" },
                                    { "on-browser", "on-kept" },
                                    { "on-itself", "on-itself" },
                                    { "on-nothing", "nothing" } };
    for (size_t i = 0; i < G_N_ELEMENTS(made); i++)
        g_ptr_array_add(events, creation(made[i][0], made[i][1]));
    g_ptr_array_add(events, revocation("lost"));
    g_ptr_array_add(events, revocation("signed-out"));

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(LsKeyring) first = ls_keyring_new("owner");
        for (int i = 0; i < 10; i++)
            teach(first, ls_event_ref(events->pdata[g_rand_int_range(random, 0, (int)events->len)]));
        g_autoptr(LsKeyring) keyring = ls_keyring_copy(first);
        ls_keyring_learn(keyring, events);
        for (size_t i = 0; i < G_N_ELEMENTS(made); i++)
            g_assert_cmpint(works(keyring, made[i][0]), ==, g_str_has_suffix(made[i][0], "kept"));
        g_assert_cmpint(ls_keyring_recall(keyring, "on-kept")->scope, ==, LS_SCOPE_READ);
    }
}

static void test_lifetimes(void)
{
    g_setenv("LIFESTREAM_TOKEN", "owner", TRUE);
    g_assert_true(ls_settings_load(NULL));
    g_autoptr(LsKeyring) keyring = ls_keyring_new("owner");
    teach(keyring, creation("browser", "owner"));
    ls_keyring_set_clock(keyring, NOON);
    g_autofree char *code = ls_code_new(keyring, ls_keyring_find(keyring, "owner"));

    const struct {
        GTimeSpan age;
        bool code, browser;
    } cases[] = {
        { 20 * G_TIME_SPAN_MINUTE, true, true }, { 31 * G_TIME_SPAN_MINUTE, false, true },
        { 89 * G_TIME_SPAN_DAY, false, true },   { 91 * G_TIME_SPAN_DAY, false, false },
        { -2 * G_TIME_SPAN_HOUR, false, true },  { -91 * G_TIME_SPAN_DAY, false, false },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ls_keyring_set_clock(keyring, NOON + cases[i].age);
        g_assert_cmpint(ls_code_check(keyring, code) != NULL, ==, cases[i].code);
        g_assert_cmpint(works(keyring, "browser"), ==, cases[i].browser);
    }
}

static void test_browser_names(void)
{
    const char *const cases[][2] = {
        { "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 "
          "Safari/537.36 Edg/126.0.0.0",
          "Edge-on-Windows-" },
        { "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Mobile "
          "Safari/537.36",
          "Chrome-on-Android-" },
        { "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
          "Version/17.5 Mobile/15E148 Safari/604.1",
          "Safari-on-iPhone-" },
        { "\x1b[2J<b>", "Browser-" },
        { NULL, "Browser-" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = ls_browser_name(cases[i][0]);
        g_assert_true(g_str_has_prefix(name, cases[i][1]));
    }
}

/* The owner's configured token, "old", has rotated itself into "new" at noon. */
static LsKeyring *after_rotation(const char *configured)
{
    LsKeyring *keyring = ls_keyring_new(configured);
    LsTokenId old = id_of("old");
    g_autoptr(json_t) replaces = json_pack("[s]", old.text);
    LsToken token = { id_of("new"),
                      ls_digest("new", strlen("new")),
                      (char *)LS_OWNER_NAME,
                      LS_SCOPE_OWNER,
                      NOON,
                      .replaces = replaces,
                      .asked_by = old.text };
    teach(keyring, creation_of(&token));
    teach(keyring, revocation("old"));
    return keyring;
}

static void test_retry_is_brief(void)
{
    g_autoptr(LsKeyring) keyring = after_rotation("old");
    const LsToken *old = ls_keyring_recall(keyring, "old");
    g_assert_false(ls_keyring_may_retry(keyring, old));
    ls_keyring_set_clock(keyring, NOON + G_TIME_SPAN_SECOND);
    g_assert_true(ls_keyring_may_retry(keyring, old));
    ls_keyring_set_clock(keyring, NOON + LS_RETRY_LIMIT);
    g_assert_false(ls_keyring_may_retry(keyring, old));
    ls_keyring_set_clock(keyring, NOON - G_TIME_SPAN_DAY);
    g_assert_false(ls_keyring_may_retry(keyring, old));
    g_assert_true(works(keyring, "new"));

    /* The way back in, for an owner who never got the new one. */
    g_autoptr(LsKeyring) restarted = after_rotation("set by hand");
    g_assert_true(works(restarted, "set by hand"));
    g_assert_false(works(restarted, "new"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keyring/any-order", test_any_order);
    g_test_add_func("/keyring/lifetimes", test_lifetimes);
    g_test_add_func("/keyring/retry-is-brief", test_retry_is_brief);
    g_test_add_func("/keyring/browser-names", test_browser_names);
    return g_test_run();
}
