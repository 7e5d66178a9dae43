#include "extract/threads/signs.h"

#include "extract/article.h"
#include "extract/meta/date.h"
#include "extract/text.h"
#include "extract/threads/selector.h"

#include <string.h>

enum {
    LONGEST_NAME = 60,
    MOST_WORDS_IN_A_NAME = 5,
    LONGEST_DATE_LINE = 100,
    LONGEST_SEARCHED = 160,
    NODES_NEAR = 40,
    NODES_IN_A_LABEL = 4,
};

enum {
    UNMARKED,
    GUESSED,
    HINTED,
    SHOWN,
    MARKED,
    DECLARED
};

/* clang-format off */
static const char *const name_classes[] = { "username", "user-name", "user_name", "author", "hnuser",
                                            "nickname", "poster", "creator", "postleft", "byline", NULL };
static const char *const profile_paths[] = { "/u/", "/user/", "/users/", "/member", "member.php", "/profile",
                                             "profile.php", "action=profile", "user?id=", "/people/", "/~", NULL };
static const char *const date_classes[] = { "date", "time", NULL };
/* What introduces a date that is not the post's. */
static const char *const other_dates[] = { "join", "regist", "since", "edit", "modifi", "last ", "seit",
                                           "bearbeitet", "inscri", NULL };
static const char *const date_labels[] = { "post", "publish", "updat", "date", "wrote", NULL };
/* clang-format on */

static bool has_any(const char *text, const char *const *parts)
{
    if (!text)
        return false;
    /* strcasestr() is many times slower than strstr(). */
    char lower[LONGEST_SEARCHED + 1] = "";
    for (size_t i = 0; i < LONGEST_SEARCHED && text[i]; i++)
        lower[i] = (char)(g_ascii_isupper(text[i]) ? text[i] | 0x20 : text[i]);
    return ls_text_has_any(lower, parts);
}

static bool is_property(const LsTree *tree, guint node, const char *name)
{
    return g_strcmp0(ls_tree_attr(tree, node, LS_ATTR_ITEMPROP), name) == 0;
}

bool ls_sign_is_sure(const LsSign *sign)
{
    return sign->rank > HINTED;
}

bool ls_sign_is_guess(const LsSign *sign)
{
    return sign->rank == GUESSED;
}

static void offer(LsSign *best, int rank, char *text)
{
    best->rank = text ? rank : best->rank;
    ls_article_take(&best->text, text);
}

static char *text_of(const LsTree *tree, guint node)
{
    const char *content = ls_tree_attr(tree, node, LS_ATTR_CONTENT);
    return content ? ls_text_line(content, LS_TEXT_LINE_BYTES) : ls_tree_line(tree, node);
}

/* A single letter is the picture of someone who has none. */
static char *as_name(const LsTree *tree, guint node)
{
    g_autofree char *name = text_of(tree, node);
    if (!name || strlen(name) > LONGEST_NAME || strlen(name) < 2 ||
        ls_text_count_words(name, strlen(name)) > MOST_WORDS_IN_A_NAME ||
        !name[strspn(name, "0123456789#,. ")] || g_str_has_suffix(name, " ago"))
        return NULL;
    g_autofree char *date = ls_date_find(name);
    return date ? NULL : g_steal_pointer(&name);
}

/* An author's box also holds ranks and counts. The name is what it declares as one, or its first link or bold
 * text. */
static char *name_within(const LsTree *tree, guint node)
{
    guint end = MIN(tree->nodes[node].end, node + NODES_NEAR);
    char *name = NULL;
    for (guint at = node; !name && at < end; at++)
        name = is_property(tree, at, "name") ? as_name(tree, at) : NULL;
    for (guint at = node; !name && at < end; at++)
        name = tree->nodes[at].tag == LS_TAG_A || tree->nodes[at].tag == LS_TAG_STRONG ? as_name(tree, at)
                                                                                       : NULL;
    return name ? name : as_name(tree, node);
}

static int author_rank(const LsTree *tree, guint node)
{
    if (is_property(tree, node, "author"))
        return DECLARED;
    bool is_link = tree->nodes[node].tag == LS_TAG_A;
    const char *class = ls_tree_attr(tree, node, LS_ATTR_CLASS);
    if ((has_any(class, name_classes) || ls_selector_matches(tree, node, ".user")) &&
        !strcasestr(class, "badge"))
        return is_link ? MARKED : HINTED;
    return is_link && ls_sign_is_profile(ls_tree_attr(tree, node, LS_ATTR_HREF)) ? SHOWN : UNMARKED;
}

/* Whether the words at @node, or just before it, speak of joining or editing. */
static bool is_of_something_else(const LsTree *tree, guint node)
{
    for (guint at = node; at > 0 && node - at <= NODES_IN_A_LABEL; at--) {
        const LsNode *text = &tree->nodes[at];
        if (text->tag != LS_TAG_TEXT || text->length > LONGEST_DATE_LINE)
            continue;
        g_autofree char *label = g_strndup(tree->strings + text->start, text->length);
        if (at < node && *g_strstrip(label))
            return !strpbrk(label, "0123456789") && has_any(label, other_dates);
        if (has_any(label, other_dates))
            return true;
    }
    return false;
}

/* Such as 03/04/2024. */
static bool starts_with_day(const char *text, size_t length)
{
    size_t digits = 0, signs = 0;
    for (size_t i = 0; i < length && (i == 0 || text[i] != ' '); i++) {
        digits += g_ascii_isdigit(text[i]) != 0;
        signs += text[i] == '/' || text[i] == '-';
    }
    return signs == 2 && digits >= strlen("342024") && digits <= strlen("03042024");
}

/* Where classes only style a page, a few words just before a day and a time are all that there is to go by.
 */
static char *name_before_time(const LsTree *tree, guint node, guint end)
{
    const LsNode *words = &tree->nodes[node];
    guint next = node + 1;
    while (next < MIN(end, node + NODES_IN_A_LABEL) && tree->nodes[next].tag != LS_TAG_TEXT)
        next++;
    if (words->length > LONGEST_NAME || next >= end || tree->nodes[next].length > LONGEST_NAME ||
        !memchr(tree->strings + tree->nodes[next].start, ':', tree->nodes[next].length))
        return NULL;
    g_autofree char *time = ls_tree_line(tree, next);
    g_autofree char *date = ls_date_find(time);
    g_autofree char *name = date || starts_with_day(time, strlen(time)) ? as_name(tree, node) : NULL;
    if (name && g_str_has_suffix(name, " ·"))
        name[strlen(name) - strlen(" ·")] = '\0';
    bool is_label = !name || strchr(name, ':') || has_any(name, other_dates) || has_any(name, date_labels);
    return is_label ? NULL : g_steal_pointer(&name);
}

bool ls_sign_is_profile(const char *href)
{
    return has_any(href, profile_paths);
}

void ls_sign_seek_author(LsSign *best, const LsTree *tree, guint first, guint end)
{
    for (guint node = first; node < end && best->rank < DECLARED; node++) {
        int rank = tree->nodes[node].attributes.present ? author_rank(tree, node) : UNMARKED;
        if (rank > best->rank)
            offer(best, rank, name_within(tree, node));
        else if (best->rank == UNMARKED && tree->nodes[node].tag == LS_TAG_TEXT)
            offer(best, GUESSED, name_before_time(tree, node, end));
    }
}

static int date_rank(const LsTree *tree, guint node)
{
    if (tree->nodes[node].tag == LS_TAG_TEXT)
        return tree->nodes[node].length <= LONGEST_DATE_LINE ? SHOWN : UNMARKED;
    if (is_property(tree, node, "datePublished") || is_property(tree, node, "dateCreated"))
        return DECLARED;
    if (ls_tree_attr(tree, node, LS_ATTR_DATETIME))
        return MARKED;
    return has_any(ls_tree_attr(tree, node, LS_ATTR_CLASS), date_classes) ? HINTED : UNMARKED;
}

/* A day such as 03-04-2024, which could be either of two, is left as the page wrote it. */
static char *date_at(const LsTree *tree, guint node, int rank)
{
    char *date = ls_date_find(ls_tree_attr(tree, node, LS_ATTR_DATETIME));
    g_autofree char *text = date ? NULL : text_of(tree, node);
    if (rank != HINTED) {
        date = date ? date : ls_date_find(text);
        bool is_day =
            text && strlen(text) <= strlen("03/04/2024 at 10:00 pm") && starts_with_day(text, strlen(text));
        return !date && is_day ? g_steal_pointer(&text) : date;
    }
    bool is_date = text && strlen(text) < LONGEST_NAME && g_ascii_isdigit(*text) && strpbrk(text, "-/");
    return is_date ? g_steal_pointer(&text) : NULL;
}

void ls_sign_seek_date(LsSign *best, const LsTree *tree, guint first, guint end)
{
    for (guint node = first; node < end && best->rank < DECLARED; node++) {
        int rank = date_rank(tree, node);
        g_autofree char *date = rank > best->rank ? date_at(tree, node, rank) : NULL;
        if (date && (rank == DECLARED || !is_of_something_else(tree, node)))
            offer(best, rank, g_steal_pointer(&date));
    }
}
