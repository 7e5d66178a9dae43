#include "extract/threads/posts.h"

#include "extract/threads/selector.h"
#include "extract/threads/signs.h"

#include <string.h>

enum {
    MOST_NODES_IN_A_HEADER = 150,
    MOST_NODES_AWAY = 300,
    DEEPEST_REPLY = 64,
    /* Past so many bytes the outline's table of word pairs is crowded, and finds repeats that are none. */
    LONGEST_TEXT_COMPARED = 60 * 1000,
};

typedef void (*Seeker)(LsSign *best, const LsTree *tree, guint first, guint end);

/* Looks outwards from the body, since the nearest name and date are the post's own. */
static LsSign seek(Seeker seeker, const LsTree *tree, const LsPost *post)
{
    LsSign best = { 0 };
    guint first = post->body - MIN(post->body, MOST_NODES_AWAY),
          end = tree->nodes[post->body].end + MOST_NODES_AWAY;
    for (guint inner = post->body; !ls_sign_is_sure(&best) && inner != post->frame;
         inner = tree->nodes[inner].parent) {
        guint outer = tree->nodes[inner].parent;
        seeker(&best, tree, MAX(outer + 1, first), inner);
        seeker(&best, tree, tree->nodes[inner].end, MIN(tree->nodes[outer].end, end));
    }
    return best;
}

void ls_post_sign(LsPost *post, const LsTree *tree)
{
    LsSign author = seek(ls_sign_seek_author, tree, post);
    post->author = author.text;
    post->author_is_guess = ls_sign_is_guess(&author);
    post->date = post->author ? seek(ls_sign_seek_date, tree, post).text : NULL;
}

/* Some layouts put a post's header in the row above it, with nothing around the two. */
static void sign_from_above(LsPost *post, const LsTree *tree, guint previous_end)
{
    guint first = MAX(previous_end, tree->nodes[post->frame].parent + 1);
    if (first > post->frame || post->frame - first > MOST_NODES_IN_A_HEADER)
        return;
    LsSign author = { 0 }, date = { 0 };
    ls_sign_seek_author(&author, tree, first, post->frame);
    if (author.text)
        ls_sign_seek_date(&date, tree, first, post->frame);
    post->author = author.text;
    post->author_is_guess = ls_sign_is_guess(&author);
    ls_article_take(&post->date, date.text);
}

void ls_post_clear(LsPost *post)
{
    g_free(post->author);
    g_free(post->date);
}

static guint frame_of(const LsTree *tree, guint body, guint previous, guint next)
{
    guint frame = body;
    for (guint outer; (outer = tree->nodes[frame].parent) != 0; frame = outer)
        if (ls_tree_contains(tree, outer, previous) || ls_tree_contains(tree, outer, next))
            break;
    return frame;
}

static guint steps_up(const LsTree *tree, guint node, guint ancestor)
{
    guint steps = 0;
    for (; node != ancestor; node = tree->nodes[node].parent)
        steps++;
    return steps;
}

static bool is_nested_under(const LsTree *tree, const LsPost *post, const LsPost *earlier)
{
    guint box = tree->nodes[earlier->frame].parent;
    return ls_tree_contains(tree, box, post->body) &&
           steps_up(tree, post->body, box) > steps_up(tree, earlier->body, box);
}

/* A reply stands in a box that holds, besides replies, only the post that it answers. */
static void find_addressees(const LsTree *tree, GArray *posts)
{
    const LsPost *open[DEEPEST_REPLY];
    guint depth = 0;
    for (guint i = 1; i < posts->len; i++) {
        LsPost *post = &g_array_index(posts, LsPost, i);
        guint box = tree->nodes[post->frame].parent;
        while (depth > 0 && !is_nested_under(tree, post, open[depth - 1]))
            depth--;
        post->addressee = depth > 0 ? open[depth - 1]->author : NULL;
        if (depth < DEEPEST_REPLY && !ls_tree_contains(tree, box, post[-1].body))
            open[depth++] = post;
    }
}

GArray *ls_posts_read(const LsTree *tree, const GArray *bodies, guint most_unnamed)
{
    g_autoptr(GArray) posts = g_array_sized_new(false, false, sizeof(LsPost), bodies->len);
    g_array_set_clear_func(posts, (GDestroyNotify)ls_post_clear);
    const guint *body = (const guint *)bodies->data;
    for (guint i = 0, previous_end = 0; i < bodies->len; i++) {
        LsPost post = { .body = body[i] };
        post.frame = frame_of(tree, body[i], i > 0 ? body[i - 1] : 0, i + 1 < bodies->len ? body[i + 1] : 0);
        ls_post_sign(&post, tree);
        if (!post.author)
            sign_from_above(&post, tree, previous_end);
        previous_end = tree->nodes[post.frame].end;
        g_array_append_val(posts, post);
        if (!post.author && most_unnamed-- == 0)
            return NULL;
    }
    find_addressees(tree, posts);
    return g_steal_pointer(&posts);
}

void ls_post_write_heading(const LsPost *post, LsExcerpt *excerpt)
{
    g_autoptr(GString) heading = g_string_new(post->author ? post->author : "Unnamed");
    if (post->addressee)
        g_string_append_printf(heading, " → %s", post->addressee);
    if (post->date)
        g_string_append_printf(heading, " · %s", post->date);
    ls_excerpt_add_heading(excerpt, heading->str);
    excerpt->has_posts = true;
}

/* Older boards set a quotation in a plain box. */
static void mark_quotations(LsExcerpt *excerpt, guint body)
{
    static const char boxes[] = ".quote .bbcode_quote .bbCodeQuote .quotebox .quotecontent .quotemain";
    const LsTree *tree = excerpt->source;
    for (guint node = tree->nodes[body].end - 1, next = G_MAXUINT; node > body; node--) {
        excerpt->quoted[node] = tree->nodes[node].tag == LS_TAG_DIV && next >= tree->nodes[node].end &&
                                ls_selector_matches(tree, node, boxes);
        next = tree->nodes[node].tag == LS_TAG_BLOCKQUOTE ? node : next;
    }
}

void ls_post_write(const LsPost *post, LsExcerpt *excerpt)
{
    static const char clutter[] = ".bbCodeBlock-expandLink .message-lastEdit .reply";
    const LsTree *tree = excerpt->source;
    for (guint node = post->body + 1; node < tree->nodes[post->body].end; node++) {
        LsTag tag = tree->nodes[node].tag;
        const char *class = ls_tag_is_block(tag) ? ls_tree_attr(tree, node, LS_ATTR_CLASS) : NULL;
        excerpt->omitted[node] |=
            tag == LS_TAG_BUTTON ||
            (class && (strcasestr(class, "signature") || ls_selector_matches(tree, node, clutter)));
    }
    mark_quotations(excerpt, post->body);
    ls_post_write_heading(post, excerpt);
    ls_excerpt_add(excerpt, post->body);
}

void ls_posts_drop_repeats(const LsOutline *outline, bool *kept)
{
    const LsTree *tree = outline->page->tree;
    for (guint node = 1; node < tree->count; node++) {
        if (tree->nodes[node].tag != LS_TAG_BLOCKQUOTE)
            continue;
        const LsBranch *quote = &outline->branches[node];
        guint words = 0, repeated = 0;
        for (guint i = quote->first_block; i < quote->first_block + quote->blocks; i++) {
            words += outline->page->blocks[i].words;
            repeated += outline->passages[i].echoes;
        }
        if (2 * repeated > words && outline->page->blocks[quote->first_block].start < LONGEST_TEXT_COMPARED)
            memset(kept + quote->first_block, false, quote->blocks);
        node = tree->nodes[node].end - 1;
    }
}
