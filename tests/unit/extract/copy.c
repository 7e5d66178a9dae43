#include "extract/embedded.h"
#include "tests/unit/extract/pages.h"

/* All of it is kept, so these cases do not depend on the model. */
static LsArticle *read_whole(const char *markup)
{
    g_autofree char *text = g_strconcat("<title>Title</title>", markup, NULL);
    return read_document((LsDocument){ .bytes = text, .url = PAGE_URL, .media_type = LS_MEDIA_TYPE_ARTICLE });
}

static void test_markup_is_rebuilt(void)
{
    static const char *const cases[][2] = {
        { "<h2 id=x onclick=evil()>A <b>b</b></h2>text", "<h2>A <strong>b</strong></h2>\n<p>text</p>\n" },
        { "<ol start=3><li>a<li><p>b<p>c</ol>",
          "<ol start=\"3\"><li>a</li>\n<li><p>b</p>\n<p>c</p>\n</li>\n</ol>\n" },
        { "<blockquote>a<br>b</blockquote>", "<blockquote><p>a<br>b</p>\n</blockquote>\n" },
        { "<pre><code><span>a</span> &lt; b\n  c</code></pre>", "<pre><code>a &lt; b\n  c</code></pre>\n" },
        { "<pre><div>a</div><div>b</div></pre>", "<pre>a\nb</pre>\n" },
        { "<table><tr><td><td colspan=2x>a</table>",
          "<table><tr><td></td>\n<td colspan=\"2\">a</td>\n</tr>\n</table>\n" },
        { "<table><tr><td>layout</table>", "<p>layout</p>\n" },
        { "<a href=../fern>a</a>", "<p><a href=\"https://example.com/fern\">a</a></p>\n" },
        { "<base href=//cdn.test/x/><a href=y>a</a>", "<p><a href=\"https://cdn.test/x/y\">a</a></p>\n" },
        { "<a href=/x><div>a</div><div>b</div></a>", "<p><a href=\"https://example.com/x\">a</a></p>\n<p><a "
                                                     "href=\"https://example.com/x\">b</a></p>\n" },
        { "<a href='https://me:secret@a.test/\"><b>'>a</a>",
          "<p><a href=\"https://a.test/%22%3E%3Cb%3E\">a</a></p>\n" },
        { "<a href='javascript:evil()'>a</a> <a href=' jav&#9;ascript://a.test/'>b</a> <a "
          "href=data:text/html,x>c</a>",
          "<p>a b c</p>\n" },
        { "a<img src='data:image/gif;base64,AA' data-src=m.jpg alt='\"x' onerror=evil()>",
          "<p>a<img src=\"https://example.com/garden/m.jpg\" alt=\"&quot;x\"></p>\n" },
        { "a<img srcset='/s.jpg 1x, /l.jpg 2x'><img src=/pixel.gif width=1><img src=file:///etc/passwd>",
          "<p>a<img src=\"https://example.com/l.jpg\" alt=\"\"></p>\n" },
        { "<form action=/x><input autofocus onfocus=evil()>'a'</form><object data=x></object>",
          "<p>&#39;a&#39;</p>\n" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article = read_whole(cases[i][0]);
        g_assert_cmpstr(article->html, ==, cases[i][1]);
        g_autoptr(LsArticle) again = read_whole(article->html);
        g_assert_cmpstr(again->html, ==, article->html);
    }
}

typedef struct {
    const char *source, *text;
    const char *html; /* NULL if it is the text as a paragraph */
} Case;

/* A copy that is imported again must stay as it is. */
static void check_cases(const Case *cases, size_t count)
{
    g_autoptr(GRegex) noise =
        g_regex_new("(?<=copy-)[0-9a-f]+-|https://example.com|(?<=>)\n(?=<(?!code)|$)", 0, 0, NULL);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(LsArticle) article = read_whole(cases[i].source);
        g_assert_cmpstr(article->text, ==, cases[i].text);
        g_autofree char *html = g_regex_replace_literal(noise, article->html, -1, 0, "", 0, NULL);
        g_autofree char *paragraph = g_strdup_printf("<p>%s</p>", cases[i].text);
        g_assert_cmpstr(html, ==, cases[i].html ? cases[i].html : paragraph);
        g_autoptr(LsArticle) again = read_whole(article->html);
        g_assert_cmpstr(again->html, ==, article->html);
    }
}

#define HALF "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"

static void test_formula_is_given_once(void)
{
    static const Case cases[] = {
        { "a <span><span>" HALF "</span><span aria-hidden=true><span>2</span>1</span></span> b", "a 1/2 b",
          "<p>a " HALF " b</p>" },
        { "a <span><span style=display:none>" HALF "</span><img src=/f.svg aria-hidden=true></span>", "a 1/2",
          "<p>a " HALF "</p>" },
        { "a <span><nobr aria-hidden=true>12</nobr><span>" HALF
          "</span></span><script type=math/tex>1/2</script>",
          "a 1/2", "<p>a " HALF "</p>" },
        { "a <span class=MathJax_Preview>x</span><script type=math/tex>x<y</script>", "a x<y",
          "<p>a <code>x&lt;y</code></p>" },
        { "<math display=block href=//a.test onclick=evil()><mi mathvariant='\"x'>&lt;</mi>"
          "<annotation-xml><img src=x></annotation-xml></math>",
          "<", "<p><math display=\"block\"><mi>&lt;</mi></math></p>" },
        { "<math><mi>x<p>after", "x\nafter", "<p><math><mi>x</mi></math></p><p>after</p>" },
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_text_keeps_the_meaning_of_formulas(void)
{
    static const char *const cases[][2] = {
        { "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msup><mi>c</mi><mn>2</mn></msup></"
          "mfrac></math>",
          "(a+b)/c²" },
        { "<math><mfrac><mn>1</mn><mrow><mn>2</mn><mi>a</mi></mrow></mfrac><mi>b</mi></math>", "1/(2a)b" },
        { "<math><mfrac><mn>1</mn><mrow><mi>a</mi><mi>b</mi></mrow></mfrac></math>", "1/(ab)" },
        { "<math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac><mi>a</mi></math>", "3 1/2 a" },
        { "<m:math><m:msqrt><m:mi>x</m:mi></m:msqrt><m:mroot><m:mi>y</m:mi><m:mn>3</m:mn></m:mroot></m:math>",
          "√(x)y^(1/3)" },
        { "<math><msub><mi>x</mi><mi>i</mi></msub><mfenced><mi>a</mi><mi>b</mi></mfenced></math>",
          "x_i(a,b)" },
        { "<math><mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr><mtd>3</mtd><mtd>4</mtd></mtr></mtable></"
          "math>",
          "[1, 2; 3, 4]" },
        { "10<sup>3</sup>, 10<sup>−6</sup>, 2<sup>n+1</sup> and 101<sub>2</sub>",
          "10³, 10⁻⁶, 2^(n+1) and 101₂" },
        { "5 km<sup>2</sup> on average<sup>2</sup>, 21<sup>ST</sup>", "5 km² on average ², 21ST" },
        { "<math><mover><mi>x</mi><mo>^</mo></mover></math>", "x\u0302" },
        { "CO<sub>2</sub> on the 1<sup>st</sup>, Moss<sup>®</sup>", "CO2 on the 1st, Moss®" },
        { "side<sup><a href=#a>1</a></sup> top<a href=#b><sup>2</sup></a>", "side[1] top[2]" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LsArticle) article = read_whole(cases[i][0]);
        g_assert_cmpstr(article->text, ==, cases[i][1]);
    }
}

static void test_code_is_as_one_would_copy_it(void)
{
    static const Case cases[] = {
        { "<pre><span class=ln>1</span>a = 0\n<span class=ln>2</span>  b<button>Copy</button></pre>",
          "a = 0\n  b", "<pre>a = 0\n  b</pre>" },
        { "<table><tr><td class=linenos><pre>1\n2</pre><td><pre>a\nb</pre></table>", "a\nb",
          "<pre>a\nb</pre>" },
        { "<pre class=line-numbers>1\n2</pre>", "1\n2", "<pre>1\n2</pre>" },
        { "<pre><code>a</code><code>b</code></pre>", "a\nb", "<pre><code>a</code>\n<code>b</code></pre>" },
        { "<pre><span class=line>a</span><span class=line>b</span>\n<span class=line>c</span></pre>",
          "a\nb\nc", "<pre>a\nb\nc</pre>" },
        { "<pre><span class=line>a</span>\n <span class=line>b</span></pre>", "a\n b", "<pre>a\n b</pre>" },
        { "<pre><span class=select-none>1</span>a</pre>", "a", "<pre>a</pre>" },
        { "<pre>a<br><br>b</pre>", "a\n\nb", "<pre>a\n\nb</pre>" },
        { "<pre>  <b>a</b>\n  b</pre>", "  a\n  b", "<pre>  <strong>a</strong>\n  b</pre>" },
        { "<dl><dt class=sig><span class=a>moss.</span><span class=b>Wall</span><span class=c>(</span></dl>",
          "moss.Wall(", "<dl><dt>moss.Wall(</dt></dl>" },
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_hidden_words_are_left_out(void)
{
    static const Case cases[] = {
        { "a<span class=hidden>x</span> <span class='hidden md:inline'>b</span>", "a b" },
        { "a<span class=mw-editsection><span>[</span><a href=/e>edit</a><span>]</span></span>", "a" },
        { "<span class=tooltip><span class=tooltip-word>moss</span><span class=tooltip-card><img src=/m.png>"
          "<a href=/1>One</a> <a href=/2>Two</a></span></span> grows",
          "moss grows" },
        { "a <span class=sidenote hidden>b</span>", "a b" },
        { "<p>a<p hidden>x<p>b", "a\nb", "<p>a</p><p>b</p>" },
        { "<h3>Why?</h3><p hidden>So.", "Why?\nSo.", "<h3>Why?</h3><p>So.</p>" },
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

#define PICTURE "<p>a<img src=\"/good\" alt=\"\"></p>"

static void test_pictures_and_players(void)
{
    static const Case cases[] = {
        { "a<picture><source media=(max-width:9px) srcset='/phone 1200w'>"
          "<source srcset='/w,1 640w,/good 1400w, /huge 4000w'><img></picture>",
          "a", PICTURE },
        { "a<amp-img src=/good></amp-img>", "a", PICTURE },
        { "a<img data-actualsrc=/good>", "a", PICTURE },
        { "a<img src=/good srcset='/small 300w'>", "a", PICTURE },
        { "<p>a</p><figure><img src=/blur><noscript><img src=/good></noscript></figure>", "a",
          "<p>a</p><figure><img src=\"/good\" alt=\"\"></figure>" },
        { "a<iframe title='<b>' src=//www.youtube.com/embed/x_1?rel=0></iframe><iframe "
          "src=//ads.test/1></iframe>",
          "a", "<p>a</p><p><a href=\"https://www.youtube.com/watch?v=x_1\">Video: &lt;b&gt;</a></p>" },
        { "a<video><source src=/a.mp4>No video</video><video src=javascript:evil()></video>", "a",
          "<p>a</p><p><a href=\"/a.mp4\">Video at example.com</a></p>" },
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_jumps_and_direction(void)
{
    static const Case cases[] = {
        { "<a href=#%C3%A9>a</a> <a href=moss#old>b</a> <a href=#none>c</a><h2 id=é>d</h2><a "
          "name=old></a><p>e",
          "a b c\nd\ne",
          "<p><a href=\"#copy-1\">a</a> <a href=\"#copy-2\">b</a> <a href=\"/garden/moss#none\">c</a></p>"
          "<h2><span id=\"copy-1\"></span>d</h2><p><span id=\"copy-2\"></span>e</p>" },
        { "<a href=fern#b>a</a><p id=b>b", "a\nb", "<p><a href=\"/garden/fern#b\">a</a></p><p>b</p>" },
        { "<html dir=rtl><p>a<ul><li>b<li dir=ltr>c</ul>", "a\nb\nc",
          "<p dir=\"rtl\">a</p><ul dir=\"rtl\"><li>b</li><li dir=\"ltr\">c</li></ul>" },
        { "<h2 id=a><a href=#a>b</a></h2>", "b", "<h2>b</h2>" },
        { "<body dir=RTL>a", "a", "<p dir=\"rtl\">a</p>" },
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_row_is_one_line_of_text(void)
{
    g_autoptr(LsArticle) article =
        read_whole("<table><tr><td><p>a</p><td><p>b</p><tr><td>c<td><div><p>d</table>");
    g_assert_cmpstr(article->text, ==, "a\tb\nc\td");
}

static void test_picture_keeps_its_caption(void)
{
    g_autoptr(LsArticle) article =
        read_within_article("<figure><img src=/wall.jpg><figcaption>Photo: the wall</figcaption></figure>");
    assert_has(article->html, "<figcaption>Photo: the wall</figcaption>");
}

static void test_what_belongs_to_the_text_is_kept(void)
{
    g_autoptr(LsArticle) article = read_page(
        MENU "<article>" PROSE
             "<figure><img src=/wall.jpg><figcaption>The north wall in May.</figcaption></figure>" PROSE
             "<p>The wall was measured twice on each side<sup><a href=#note>1</a></sup> before the moss was "
             "counted.</p>" PROSE "</article><footer><ol><li id=note>With a tape.</ol></footer>" FOOTER);
    assert_has(article->text, "The north wall in May.");
    assert_has(article->html, "</span>With a tape.");
}

static void test_formula_past_its_limits_loses_no_text(void)
{
    g_autofree char *deep = repeat("<math>", "<mrow>", 5000, "<mi>end</mi></math>");
    g_autofree char *wide = repeat("<math>", "<mi>x</mi>", 50000, "<mi>end</mi></math>");
    const char *const sources[] = { deep, wide };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(LsArticle) article = read_whole(sources[i]);
        g_assert_true(g_str_has_suffix(article->text, "end"));
    }
}

static void test_images_of_the_content_only(void)
{
    g_autoptr(LsArticle) article =
        read_page("<header><a href=/><img src=/brand.png></a></header>" MENU "<article>" PROSE
                  "<figure><img src=/wall.jpg><noscript><img src=/wall.jpg></noscript><figcaption>Photo: "
                  "Getty</figcaption></figure>" PROSE "</article><aside><img src=/offer.png></aside>" FOOTER);
    const char *image = strstr(article->html, "<img");
    g_assert_true(image && g_str_has_prefix(image, "<img src=\"https://example.com/wall.jpg\""));
    assert_lacks(image + 1, "<img");
}

static char *random_soup(GRand *random)
{
    static const char *const parts[] = {
        "<p>",
        "</p>",
        "<div>",
        "</div>",
        "<a href=",
        "</a>",
        "<img src=",
        "<script>",
        "</script>",
        "<svg>",
        "<math>",
        "</math>",
        "<mfrac>",
        "<mi mathvariant=",
        "<mfenced open=",
        "<annotation>",
        "<sup>",
        "</sup>",
        "<a href=#n>",
        "<p id=n dir=rtl>",
        "<iframe src=//a.test/embed title=",
        "<img srcset=",
        "<script type=math/tex>",
        "<style>",
        "<table>",
        "<tr>",
        "<td>",
        "</table>",
        "<pre>",
        "</pre>",
        "<h1>",
        "<li>",
        "<b>",
        "</b>",
        "<br>",
        "<title>",
        "</title>",
        "<noscript>",
        "<meta name=author content=",
        "<head>",
        "<frameset>",
        "<!--",
        "-->",
        "<",
        ">",
        "/>",
        "\"",
        "'",
        "&",
        "&lt;",
        "&#0;",
        "&#x",
        " ",
        "\n",
        " | ",
        "\xFF",
        "\xE6\x97",
        "日本",
        "\x01",
        "javascript:evil()",
        "//a.test/x",
        " onload=evil()",
        "Moss grows slowly. ",
    };
    GString *soup = g_string_new("<div>a");
    for (int left = g_rand_int_range(random, 1, 80); left > 0; left--)
        g_string_append(soup, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
    return g_string_free(soup, false);
}

/* Nothing but allowed tags and escaped text, so that no cut can expose anything else. */
static void test_any_input_gives_an_inert_copy(void)
{
    g_autoptr(GRegex) allowed = g_regex_new(
        "^(?:[^<>\"'&]++|&(?:lt|gt|amp|quot|#39);|</"
        "?(?:p|br|h[1-6]|[uod]l|li|d[td]|table|caption|t[rhd]|blockquote|"
        "pre|figure|figcaption|a|img|strong|em|code|del|su[bp]|span|math|m(?:[inos]|row|text|space|"
        "phantom|frac|sqrt|root|su[bp]|subsup|under|over|underover|multiscripts|prescripts|table|t[rd]))"
        "(?: (?:href|src)=\"https?://[^<>\"' ]*\"| alt=\"[^<>\"']*\"| "
        "(?:href=\"#|id=\")copy-[0-9a-f-]+\"| "
        "(?:dir|display|mathvariant|linethickness|stretchy)=\"[a-z0-9.-]+\"| "
        "(?:start|colspan|rowspan)=\"[0-9]+\")*>)*+$",
        0, 0, NULL);
    static const char *const types[] = { "text/html", LS_MEDIA_TYPE_ARTICLE, "text/markdown", "text/plain" };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 3000; round++) {
        g_autofree char *soup = random_soup(random);
        g_autoptr(GError) error = NULL;
        g_autoptr(LsArticle) article =
            ls_extract(&(LsDocument){ .bytes = soup,
                                      .length = strlen(soup),
                                      .url = PAGE_URL,
                                      .media_type = types[round % G_N_ELEMENTS(types)] },
                       &error);
        if (g_error_matches(error, LS_EXTRACT_ERROR, LS_EXTRACT_ERROR_UNREADABLE))
            continue; /* garbled */
        g_assert_no_error(error);
        const char *const strings[] = { article->title, article->author, article->text, article->html };
        for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
            g_assert_true(g_utf8_validate(strings[i], -1, NULL));
        g_assert_cmpstr(g_regex_match(allowed, article->html, 0, NULL) ? NULL : article->html, ==, NULL);
    }
}

static void test_embedded_picture_is_named(void)
{
    g_autofree char *address = repeat("data:image/png;base64,", "AAAA", 2000, "");
    g_autofree char *markup =
        g_strconcat("a<img src=", address, " data-src=/m.jpg><img src=cid:other>", NULL);
    g_autoptr(LsArticle) article = read_whole(markup);
    LsEmbeddedName name = ls_embedded_name(address, strlen(address));
    g_autofree char *expected = g_strconcat("<p>a<img src=\"", name.text, "\" alt=\"\"></p>\n", NULL);
    g_assert_cmpstr(article->html, ==, expected);
}

static void test_lines_are_known_by_counting(void)
{
#define LINE(number, code) "<div class=x><span class=y>" number "</span><span>" code "</span></div>"
    static const Case cases[] = {
        { "<pre><div>" LINE("1", "a = 1") LINE("2", "  b") "</div></pre>", "a = 1\n  b",
          "<pre>a = 1\n  b</pre>" },
        { "<pre>" LINE("1", " moss") LINE("2", " fern") "</pre>", "1 moss\n2 fern",
          "<pre>1 moss\n2 fern</pre>" },
        { "<pre>" LINE("1", "+x") LINE("3", "+y") "</pre>", "1+x\n3+y", "<pre>1+x\n3+y</pre>" },
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_masked_email_is_shown(void)
{
    g_autoptr(LsArticle) article =
        read_whole("<a href=/cdn-cgi/l/email-protection data-cfemail=013d604163>[email&#160;protected]</a>");
    g_assert_cmpstr(article->html, ==, "<p>&lt;a@b</p>\n");
}

static void test_text_and_phrases_keep_their_places(void)
{
    static const Case cases[] = {
        { "(a) <b>b.<i>c</i><br>d</b>.", "(a) b.c\nd.", "<p>(a) <strong>b.<em>c</em><br>d</strong>.</p>" },
        { "<a href=/a>an<a href=/b>b</a> c", "an b c",
          "<p><a href=\"/a\">an</a> <a href=\"/b\">b</a> c</p>" },
        { "<p><b>a</p><p>b</b>c", "a\nbc", "<p><strong>a</strong></p><p>bc</p>" },
        { "long\xc3<b>\xa9</b>\xef\xbf\xbf enough", "long\uFFFD\uFFFD enough",
          "<p>long\uFFFD<strong>\uFFFD</strong> enough</p>" },
    };
    check_cases(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/copy/rebuilt", test_markup_is_rebuilt);
    g_test_add_func("/copy/formulas", test_formula_is_given_once);
    g_test_add_func("/copy/formulas-as-text", test_text_keeps_the_meaning_of_formulas);
    g_test_add_func("/copy/code", test_code_is_as_one_would_copy_it);
    g_test_add_func("/copy/hidden", test_hidden_words_are_left_out);
    g_test_add_func("/copy/pictures", test_pictures_and_players);
    g_test_add_func("/copy/jumps", test_jumps_and_direction);
    g_test_add_func("/copy/caption", test_picture_keeps_its_caption);
    g_test_add_func("/copy/belongings", test_what_belongs_to_the_text_is_kept);
    g_test_add_func("/copy/formula-limits", test_formula_past_its_limits_loses_no_text);
    g_test_add_func("/copy/rows", test_row_is_one_line_of_text);
    g_test_add_func("/copy/images", test_images_of_the_content_only);
    g_test_add_func("/copy/inert", test_any_input_gives_an_inert_copy);
    g_test_add_func("/copy/embedded", test_embedded_picture_is_named);
    g_test_add_func("/copy/counted-lines", test_lines_are_known_by_counting);
    g_test_add_func("/copy/masked-email", test_masked_email_is_shown);
    g_test_add_func("/copy/set-aside", test_text_and_phrases_keep_their_places);
    return g_test_run();
}
