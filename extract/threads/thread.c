#include "extract/threads/thread.h"

#include "extract/threads/posts.h"

#include <string.h>

enum {
    SHORTEST_PROSE = 40, /* bytes in a block */
    FEWEST_WORDS_IN_A_HEADLINE = 4,
    MANY_POSTS = 5,
    MOST_KINDS_TRIED = 16,
};

#define LEAST_SHARE_OF_PROSE 0.5
#define LEAST_SHARE_IF_UNDATED 0.7
#define MOST_SHARE_UNNAMED 0.25
/* A smaller element is the truer body if it holds this much of what the larger one does. */
#define LEAST_SHARE_OF_BEST 0.65

/* The elements with one tag and name, but for those inside another of them. */
typedef struct {
    guint key, count, end;
    guint prose;
} Kind;

typedef struct {
    const LsOutline *outline;
    const LsTree *tree;
    const bool *kept;
    const guint *keys;         /* for each node, from key_of() */
    const guint *prose_before; /* for each block, the bytes of kept prose before it */
} Page;

static bool is_prose(const LsBlock *block)
{
    return block->length >= SHORTEST_PROSE && !ls_block_is_link(block);
}

static guint prose_in(const Page *page, guint node)
{
    const LsBranch *branch = &page->outline->branches[node];
    return page->prose_before[branch->first_block + branch->blocks] - page->prose_before[branch->first_block];
}

static bool is_declared_text(const LsTree *tree, guint node)
{
    const char *property = ls_tree_attr(tree, node, LS_ATTR_ITEMPROP);
    return property && g_str_equal(property, "text");
}

/* A hash of the tag and the first class, or else the id, up to any number. 0 if there is neither. */
static guint key_of(const LsTree *tree, guint node)
{
    LsTag tag = tree->nodes[node].tag;
    if (!tree->nodes[node].attributes.present || tag == LS_TAG_P)
        return 0;
    const char *name = ls_tree_attr(tree, node, LS_ATTR_CLASS);
    name = name && *name ? name : ls_tree_attr(tree, node, LS_ATTR_ID);
    if (!name)
        return is_declared_text(tree, node);
    guint key = tag;
    while (*name == ' ')
        name++;
    for (; *name && *name != ' ' && !g_ascii_isdigit(*name); name++)
        key = key * 33 + (guchar)*name;
    return key;
}

static int by_prose(const void *a, const void *b)
{
    const Kind *first = a, *second = b;
    return (first->prose < second->prose) - (first->prose > second->prose);
}

/* The kinds that repeat and hold enough of the prose, those with the most first. */
static GArray *find_kinds(const Page *page)
{
    GArray *kinds = g_array_new(false, false, sizeof(Kind));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (guint node = 1; node < page->tree->count; node++) {
        guint key = page->outline->branches[node].blocks ? page->keys[node] : 0;
        if (!key)
            continue;
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(key)));
        if (!place) {
            place = g_array_append_vals(kinds, &(Kind){ .key = key }, 1)->len;
            g_hash_table_insert(places, GUINT_TO_POINTER(key), GUINT_TO_POINTER(place));
        }
        Kind *kind = &g_array_index(kinds, Kind, place - 1);
        if (node >= kind->end)
            *kind = (Kind){ key, kind->count + 1, page->tree->nodes[node].end,
                            kind->prose + prose_in(page, node) };
    }
    for (guint i = kinds->len; i-- > 0;) {
        const Kind *kind = &g_array_index(kinds, Kind, i);
        if (kind->count < 2 || kind->prose <= LEAST_SHARE_OF_PROSE * prose_in(page, 0))
            g_array_remove_index_fast(kinds, i);
    }
    g_array_sort(kinds, by_prose);
    return kinds;
}

/* What the page declares as the text of a post is one too: an opening post or a comment may look different.
 */
static GArray *find_posts(const Page *page, guint key)
{
    const LsTree *tree = page->tree;
    g_autoptr(GArray) bodies = g_array_new(false, false, sizeof(guint));
    guint end = 0;
    bool is_of_kind = false;
    for (guint node = 1; node < tree->count; node++) {
        bool matches = (node >= end || !is_of_kind) && page->keys[node] == key;
        if (!matches && (node < end || !is_declared_text(tree, node) || tree->nodes[node].end == node + 1))
            continue;
        if (node < end)
            g_array_set_size(bodies, bodies->len - 1);
        g_array_append_val(bodies, node);
        end = tree->nodes[node].end;
        is_of_kind = matches;
    }
    return ls_posts_read(tree, bodies, (guint)(MOST_SHARE_UNNAMED * bodies->len));
}

/* An entry in a list of articles has an author and a date too, but also a headline that leads elsewhere. */
static bool has_headline(const Page *page, const LsPost *post)
{
    const LsHtml *html = page->outline->page;
    const LsBranch *frame = &page->outline->branches[post->frame];
    /* The words before an article's time are as often its section. */
    if (post->author_is_guess && frame->headings > 0)
        return true;
    for (guint i = frame->first_block; i < page->outline->branches[post->body].first_block; i++) {
        const LsBlock *block = &html->blocks[i];
        const char *href = ls_tag_is_heading(ls_block_tag(html, block)) ? ls_block_href(html, block) : NULL;
        if (!href || strchr(href, '#') || block->words < FEWEST_WORDS_IN_A_HEADLINE)
            continue;
        g_autofree char *text = ls_block_dup(html, block);
        if (!strstr(text, "Re: ") && !(post->author && strstr(text, post->author)))
            return true;
    }
    return false;
}

/* The bytes in @posts, or 0 unless they are signed as a thread's are. */
static float size_if_thread(const Page *page, const GArray *posts)
{
    guint kept = 0, headlines = 0, named = 0, dated = 0, signed_prose = 0, prose = 0;
    float size = 0;
    for (guint i = 0; i < posts->len; i++) {
        const LsPost *post = &g_array_index(posts, LsPost, i);
        named += post->author != NULL;
        dated += post->author && post->date;
        prose += prose_in(page, post->body);
        signed_prose += post->author ? prose_in(page, post->body) : 0;
        const LsBranch *body = &page->outline->branches[post->body];
        kept += memchr(page->kept + body->first_block, true, body->blocks) != NULL;
        headlines += has_headline(page, post);
        size += body->size;
    }
    bool is_signed = named >= 2 && signed_prose >= LEAST_SHARE_OF_PROSE * prose;
    /* The model may keep only a long opening post; but an article set twice, for two screens, is no thread.
     */
    bool has_replies = kept >= 2 || (dated >= MANY_POSTS && headlines == 0);
    return is_signed && has_replies && 2 * headlines <= posts->len &&
                   (dated >= 2 || (named > 2 && prose >= LEAST_SHARE_IF_UNDATED * prose_in(page, 0)))
               ? size
               : 0;
}

static GArray *choose_posts(const Page *page, guint *key)
{
    g_autoptr(GArray) kinds = find_kinds(page);
    GArray *chosen = NULL;
    float smallest = G_MAXFLOAT;
    for (guint i = 0, most_prose = 0; i < MIN(kinds->len, MOST_KINDS_TRIED); i++) {
        const Kind *kind = &g_array_index(kinds, Kind, i);
        if (kind->prose < LEAST_SHARE_OF_BEST * most_prose)
            break;
        g_autoptr(GArray) posts = find_posts(page, kind->key);
        float size = posts ? size_if_thread(page, posts) : 0;
        if (size == 0 || size >= smallest)
            continue;
        most_prose = MAX(most_prose, kind->prose);
        smallest = size;
        *key = kind->key;
        g_clear_pointer(&chosen, g_array_unref);
        chosen = g_steal_pointer(&posts);
    }
    return chosen;
}

/* Adds the kept content that comes before the node @end, such as the story that a thread is about. */
static void add_opening(LsExcerpt *excerpt, const Page *page, guint end)
{
    for (guint node = 1; node < end;) {
        const LsBranch *branch = &page->outline->branches[node];
        bool is_whole = branch->blocks > 0 && page->tree->nodes[node].end <= end &&
                        !memchr(page->kept + branch->first_block, false, branch->blocks);
        bool is_title = page->tree->nodes[node].tag == LS_TAG_H1;
        if (is_whole && !is_title)
            ls_excerpt_add(excerpt, node);
        node = is_whole ? page->tree->nodes[node].end : node + 1;
    }
}

static LsExcerpt *read_thread(const LsOutline *outline, const bool *kept)
{
    const LsHtml *html = outline->page;
    g_autofree guint *prose_before = g_new0(guint, html->block_count + 1);
    for (guint i = 0; i < html->block_count; i++)
        prose_before[i + 1] =
            prose_before[i] + (kept[i] && is_prose(&html->blocks[i]) ? html->blocks[i].length : 0);
    g_autofree guint *keys = g_new(guint, html->tree->count);
    for (guint node = 0; node < html->tree->count; node++)
        keys[node] = key_of(html->tree, node);
    const Page page = { outline, html->tree, kept, keys, prose_before };
    guint key = 0;
    g_autoptr(GArray) posts = choose_posts(&page, &key);
    if (!posts)
        return NULL;

    LsExcerpt *excerpt = ls_excerpt_new(html->tree);
    guint first = g_array_index(posts, LsPost, 0).frame;
    if (prose_before[outline->branches[first].first_block] > 0)
        add_opening(excerpt, &page, first);
    for (guint i = 0; i < posts->len; i++) {
        const LsPost *post = &g_array_index(posts, LsPost, i);
        /* Remarks on an answer are left to the model, like the comments on an article. */
        bool is_remark = i > 0 && keys[post->body] != key;
        /* The box for a new reply looks like a post, with "log in" for its author. */
        const LsBranch *body = &outline->branches[post->body];
        if ((post->author && !is_remark && (body->blocks || body->images)) || prose_in(&page, post->body) > 0)
            ls_post_write(post, excerpt);
    }
    return excerpt;
}

LsExcerpt *ls_thread_excerpt(const LsOutline *outline, const bool *kept, bool is_forum)
{
    LsExcerpt *excerpt = read_thread(outline, kept);
    if (excerpt || !is_forum)
        return excerpt;
    /* Some forums set their replies as a blog sets its comments, which the model leaves out. */
    g_autofree bool *with_replies = g_new(bool, outline->page->block_count + 1);
    for (guint i = 0; i < outline->page->block_count; i++)
        with_replies[i] = kept[i] || ls_outline_is_in(outline, i, 1U << LS_IN_COMMENTS);
    return read_thread(outline, with_replies);
}
