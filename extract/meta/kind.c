#include "extract/meta/kind.h"

#include "extract/meta/listing.h"
#include "extract/meta/phrases.h"
#include "extract/text.h"

enum {
    MOST_WORDS_IN_A_WALL_TITLE = 7,
    LONGEST_NOTICE = 700, /* bytes */
    FEW_WORDS = 60,
    MOST_WORDS_IN_A_PLACEHOLDER = 30,
    MOST_WORDS_WHILE_LOADING = 5,
    FEW_BLOCKS = 60,
    FEW_BYTES = 60,
    BLOCKS_NEAR_THE_CUT = 8,
    /* The most words in a teaser, by what shows that it is one. */
    WORDS_IF_DECLARED = 100,
    WORDS_IF_PROMPTED = 200,
    WORDS_IF_BOTH = 500,
};

static bool block_has_phrase(const LsHtml *page, guint index, const char *const *phrases)
{
    if (page->blocks[index].length > LONGEST_NOTICE)
        return false;
    g_autofree char *text = ls_block_dup(page, &page->blocks[index]);
    g_autofree char *folded = ls_text_fold(text);
    return ls_text_has_any(folded, phrases);
}

static bool is_among_titles(const char *text, const char *const *titles)
{
    g_autofree char *folded = g_strstrip(ls_text_fold(text));
    for (; *titles; titles++) {
        size_t length = strcspn(*titles, "*");
        bool may_go_on = (*titles)[length] == '*' &&
                         ls_text_count_words(folded, strlen(folded)) <= MOST_WORDS_IN_A_WALL_TITLE;
        if (strncmp(folded, *titles, length) == 0 &&
            (!folded[length] || (may_go_on && folded[length] == ' ')))
            return true;
    }
    return false;
}

static bool has_title(const LsJudgement *judgement, const LsWall *wall)
{
    for (guint i = 0; i < judgement->titles.texts->len; i++)
        if (is_among_titles(judgement->titles.texts->pdata[i], wall->titles))
            return true;
    return false;
}

/* Many pages carry a hidden form for password managers. */
static bool asks_for_password(const LsTree *tree)
{
    guint hidden_until = 0;
    for (guint node = 1; node < tree->count; node++) {
        if (ls_tree_attr(tree, node, LS_ATTR_HIDDEN))
            hidden_until = MAX(hidden_until, tree->nodes[node].end);
        if (node >= hidden_until && g_strcmp0(ls_tree_attr(tree, node, LS_ATTR_TYPE), "password") == 0)
            return true;
    }
    return false;
}

/* The bytes of the blocks that say what @wall says, and those of all the other content. */
typedef struct {
    guint wall, other;
} Split;

static Split split_text(const LsJudgement *judgement, const LsWall *wall)
{
    const LsHtml *page = judgement->outline->page;
    Split split = { 0 };
    for (guint i = 0; i < page->block_count; i++) {
        /* A cookie notice is on every page. It is a wall only when nothing better was found. */
        if (!judgement->kept[i] && (wall->kind == LS_PAGE_CONSENT || page->block_count > FEW_BLOCKS))
            continue;
        if (block_has_phrase(page, i, wall->phrases))
            split.wall += page->blocks[i].length;
        else if (judgement->kept[i] && !ls_tag_is_heading(ls_block_tag(page, &page->blocks[i])))
            split.other += page->blocks[i].length;
    }
    return split;
}

/* A title and a phrase together are enough. Either alone counts only on a page that says little else. */
static bool is_wall(const LsJudgement *judgement, const LsWall *wall, guint words)
{
    if (words > wall->most_words)
        return false;
    Split split = split_text(judgement, wall);
    bool has_form = wall->kind == LS_PAGE_SIGN_IN && asks_for_password(judgement->outline->page->tree);
    if (has_title(judgement, wall))
        return split.wall > 0 || has_form || words <= FEW_WORDS;
    if (has_form && judgement->outline->branches[0].prose_size < 1)
        return true;
    return split.wall > 0 &&
           split.other <= (wall->kind == LS_PAGE_CONSENT ? split.wall : 3 * split.wall + FEW_BYTES);
}

static bool is_teaser(const LsJudgement *judgement, const LsDeclared *declared, guint words)
{
    const LsHtml *page = judgement->outline->page;
    bool is_declared = declared->linked.paywalled || g_strcmp0(declared->meta[LS_META_TIER], "locked") == 0;
    if (is_declared && words <= WORDS_IF_DECLARED)
        return true;
    if (words > (is_declared ? WORDS_IF_BOTH : WORDS_IF_PROMPTED))
        return false;

    guint cut = page->block_count;
    while (cut > 0 && !judgement->kept[cut - 1])
        cut--;
    for (guint i = cut - MIN(cut, BLOCKS_NEAR_THE_CUT); i < MIN(cut + BLOCKS_NEAR_THE_CUT, page->block_count);
         i++)
        if (block_has_phrase(page, i, ls_paywall_phrases))
            return true;
    return false;
}

/* "Loading" is also a word of real sentences, so a longer block counts only if it is about scripts. */
static bool is_placeholder(const LsHtml *page, guint index)
{
    static const char *const scripts[] = { "javascript", "browser", "went wrong", NULL };
    return block_has_phrase(page, index, ls_placeholder_phrases) &&
           (page->blocks[index].words <= MOST_WORDS_WHILE_LOADING || block_has_phrase(page, index, scripts));
}

/* What an application shows before its scripts have run: a few links and controls. */
static bool is_only_frame(const LsJudgement *judgement, const LsArticle *article)
{
    const LsOutline *outline = judgement->outline;
    if (article->word_count > LS_SHORT_BLOCK_WORDS || strstr(article->html, "<img"))
        return false;
    guint blocks = 0;
    for (guint i = 0; i < outline->page->block_count; i++) {
        const LsBlock *block = &outline->page->blocks[i];
        const char *href = ls_block_is_link(block) ? ls_block_href(outline->page, block) : NULL;
        bool is_frame = ls_outline_is_in(outline, i, LS_FURNITURE | 1U << LS_IN_FORM | 1U << LS_IN_CONTROL) ||
                        (href && (*href == '#' || ls_block_tag(outline->page, block) == LS_TAG_DIV));
        if (judgement->kept[i] && !is_frame && ls_block_tag(outline->page, block) != LS_TAG_H1)
            return false;
        blocks += judgement->kept[i] && is_frame;
    }
    return blocks > 0;
}

static bool is_empty(const LsJudgement *judgement, const LsArticle *article)
{
    const LsHtml *page = judgement->outline->page;
    if (article->word_count > FEW_WORDS)
        return false;
    if (!*article->text)
        return !*article->html;
    if (is_only_frame(judgement, article))
        return true;
    guint placeholder = 0, other = 0;
    bool is_shown = false;
    for (guint i = 0; i < page->block_count; i++) {
        bool is_kept = judgement->kept[i];
        if ((is_kept || page->block_count <= FEW_BLOCKS) && is_placeholder(page, i)) {
            placeholder += page->blocks[i].words;
            is_shown |= is_kept;
        } else if (is_kept) {
            other += page->blocks[i].words;
        }
    }
    return is_shown && other <= MIN(2 * placeholder, MOST_WORDS_IN_A_PLACEHOLDER);
}

LsPageKind ls_kind_of(const LsJudgement *judgement, const LsDeclared *declared, GUri *address,
                      const LsArticle *article)
{
    guint words = article->word_count;
    if (is_teaser(judgement, declared, words))
        return LS_PAGE_TEASER;
    for (size_t i = 0; i < ls_wall_count && declared->linked.subject < LS_SUBJECT_PRODUCT; i++)
        if (is_wall(judgement, &ls_walls[i], words))
            return ls_walls[i].kind;
    if (is_empty(judgement, article))
        return LS_PAGE_EMPTY;
    return ls_is_listing(judgement, declared, address) ? LS_PAGE_LISTING : LS_PAGE_ARTICLE;
}
