#include "tests/unit/extract/pages.h"

#define PAYWALLED \
    "<script type=application/ld+json>{\"@type\":\"NewsArticle\",\"isAccessibleForFree\":false}</script>"
#define ENTRY(n)                                                                            \
    "<article><h2><a href=/blog/" n ">Notes on " n "</a></h2><p>What a year of watching " n \
    " on a damp wall has taught us about patience.</p></article>"

#define CARD(n)                                                                    \
    "<div><a href=/" n "><h3>Notes on " n "</h3></a><p>What a year of watching " n \
    " on a damp wall has taught us about patience.</p></div>"

static const struct {
    LsPageKind kind;
    const char *page;
} cases[] = {
    { LS_PAGE_CHALLENGE, "<title>Just a moment...</title><p>Checking that you are human.</p>" },
    { LS_PAGE_CHALLENGE,
      "<title>Attention Required! | Cloudflare</title><h1>Sorry, you have been blocked</h1>" },
    { LS_PAGE_CHALLENGE,
      "<title>example.com</title><noscript>Enable JavaScript and cookies to continue</noscript>" },
    { LS_PAGE_CHALLENGE, "<p>Bitte bestätigen Sie, dass Sie kein Roboter sind.</p>" },
    { LS_PAGE_CHALLENGE, "<p>请确认您是真人</p>" },
    { LS_PAGE_CONSENT, "<h1>Your privacy</h1><p>Accept cookies to continue.</p>" },
    { LS_PAGE_CONSENT, "<title>Zeitung</title><div class=consent><p>Wir und unsere Partner verarbeiten "
                       "Daten, um Werbung zu zeigen.</p><button>Zustimmen</button></div>" },
    { LS_PAGE_CONSENT, "<title>Avant de continuer</title><p>Nous utilisons des cookies.</p>" },
    { LS_PAGE_SIGN_IN,
      "<title>Sign in to Example</title>" MENU "<form><input name=user><input type=password></form>" FOOTER },
    { LS_PAGE_SIGN_IN, "<title>Example</title><form><label>Name</label><input><input "
                       "type=password><button>Go</button></form>" },
    { LS_PAGE_SIGN_IN, "<title>Anmelden – Forum</title><p>Bitte melde dich an.</p>" },
    { LS_PAGE_NOT_FOUND, "<title>Page not found | Moss Weekly</title>" MENU "<h1>Oops</h1>" FOOTER },
    { LS_PAGE_NOT_FOUND, "<title>Moss Weekly</title>" MENU
                         "<main><p>Sorry, the page you’re looking for has moved.</p></main>" FOOTER },
    { LS_PAGE_NOT_FOUND, "<h1>Страница не найдена</h1>" },
    { LS_PAGE_EMPTY, "<title>Moss</title><div id=root></div><script src=/app.js></script>" },
    { LS_PAGE_EMPTY, "<title>Moss</title><div id=root><div class=spinner>Loading…</div></div>" },
    { LS_PAGE_EMPTY,
      "<noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>" },
    { LS_PAGE_EMPTY,
      "<noscript><h1>JavaScript is disabled.</h1><p>This garden requires JavaScript to show its beds.</p>"
      "</noscript><div><span>Something went wrong.</span><button>Retry</button><span>An extension may be in "
      "the way.</span></div>" },
    { LS_PAGE_EMPTY, "<h1>Shop</h1><ul><li><a href=#search>Skip to search</a></ul><div id=root></div>" },
    { LS_PAGE_TEASER, "<div class=available-content><div class='body markup'>" PROSE PROSE PROSE
                      "</div></div><div class=paywall></div>" },
    { LS_PAGE_ARTICLE, "<p>We spent all of Sunday loading stones onto the cart.</p>" },
    { LS_PAGE_ARTICLE, "<noscript>Please enable JavaScript.</noscript><article>" PROSE "</article>" },
    { LS_PAGE_PARKED,
      "<title>moss.example</title><h1>This domain is for sale!</h1><p>Make an offer today.</p>" },
    { LS_PAGE_TEASER, PAYWALLED "<article><p>The council met.</p><p>Subscribe to read on.</p></article>" },
    { LS_PAGE_TEASER,
      "<article>" PROSE "</article><div class=paywall>Cet article est réservé aux abonnés.</div>" },
    { LS_PAGE_LISTING,
      "<title>Moss Weekly</title>" MENU ENTRY("moss") ENTRY("ferns") ENTRY("lichen") FOOTER },
    { LS_PAGE_LISTING,
      "<h1>Writing</h1><ul><li><a href=/1>First post</a><li><a href=/2>Second post</a><li><a "
      "href=/3>Third</a></ul>" },
    { LS_PAGE_LISTING,
      "<h1>2025</h1><p>All that we wrote.</p><p>2025-01-02 <a href=/1>On moss</a><p>2025-01-09 <a "
      "href=/2>On ferns</a><p>2025-02-01 <a href=/3>On lichen</a>" },

    { LS_PAGE_LISTING, "<title>Blog | Moss Weekly</title>" PROSE },
    { LS_PAGE_LISTING, MENU "<main>" CARD("moss") CARD("ferns") CARD("lichen") "</main>" FOOTER },

    /* Pages that only look like one of those. */
    { LS_PAGE_ARTICLE, "<title>Moss</title><p>Moss grows slowly.</p>" },
    { LS_PAGE_ARTICLE, "<title>Moss</title>" MENU "<p>Moss grows slowly.</p>" FOOTER },
    { LS_PAGE_ARTICLE,
      "<title>Are you a robot?</title><p>Sites ask you to verify you are human.</p>" PROSE PROSE },
    { LS_PAGE_ARTICLE,
      "<title>Why CAPTCHAs fail</title><p>Sites ask you to verify you are human.</p>" PROSE },
    { LS_PAGE_ARTICLE, "<title>404 ways to grow moss</title><p>Start with shade.</p>" },
    { LS_PAGE_ARTICLE,
      "<title>Moss</title><div class=cookie-banner>We use cookies.</div><article>" PROSE "</article>" },
    { LS_PAGE_ARTICLE, "<title>Moss</title><div class=cookie-banner>We use cookies to improve this "
                       "site.</div><article><p>Moss is green.</p></article>" },
    { LS_PAGE_ARTICLE, "<title>Moss</title><form><input type=password></form><article>" PROSE "</article>" },
    { LS_PAGE_ARTICLE, PAYWALLED "<article>" PROSE PROSE "</article>" },
    { LS_PAGE_ARTICLE, "<article><h1>Moss</h1>" PROSE "</article><aside><h2>Related</h2>" ENTRY("ferns")
                           ENTRY("lichen") ENTRY("ivy") "</aside>" },
};

static void test_kinds(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article = read_page(cases[i].page);
        if (article->kind != cases[i].kind)
            g_test_fail_printf("kind %d, not %d: %s", article->kind, cases[i].kind, cases[i].page);
    }
}

static void test_listing_by_address(void)
{
    g_autoptr(LsArticle) index =
        read_document((LsDocument){ .bytes = PROSE, .url = "https://example.com/blog/" });
    g_assert_cmpint(index->kind, ==, LS_PAGE_LISTING);
    g_autoptr(LsArticle) post = read_document(
        (LsDocument){ .bytes = "<base href=/blog/>" PROSE, .url = "https://example.com/blog/?p=7" });
    g_assert_cmpint(post->kind, ==, LS_PAGE_ARTICLE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/kind/cases", test_kinds);
    g_test_add_func("/kind/listing-by-address", test_listing_by_address);
    return g_test_run();
}
