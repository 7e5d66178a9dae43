#include "extract/threads/selector.h"

#include <string.h>

static bool has_word(const char *words, const char *word, size_t length)
{
    bool is_prefix = word[length - 1] == '*';
    length -= is_prefix;
    while (words && *words) {
        size_t span = strcspn(words, " \t\n");
        if ((is_prefix ? span >= length : span == length) && memcmp(words, word, length) == 0)
            return true;
        words += span + (words[span] != '\0');
    }
    return false;
}

bool ls_selector_matches(const LsTree *tree, guint node, const char *selector)
{
    if (selector && g_ascii_isalpha(*selector))
        return tree->nodes[node].tag == ls_tag_find(selector, strlen(selector));
    if (!selector || !tree->nodes[node].attributes.present)
        return false;
    const char *class = ls_tree_attr(tree, node, LS_ATTR_CLASS), *id = ls_tree_attr(tree, node, LS_ATTR_ID);
    for (const char *at = selector; *at; at += *at == ' ') {
        bool matches = true;
        for (size_t length; *at && *at != ' '; at += 1 + length) {
            length = strcspn(at + 1, ". ");
            matches = matches && has_word(*at == '#' ? id : class, at + 1, length);
        }
        if (matches)
            return true;
    }
    return false;
}

guint ls_selector_find(const LsTree *tree, guint scope, const char *selector)
{
    for (guint node = scope + 1; selector && node < tree->nodes[scope].end; node++)
        if (ls_selector_matches(tree, node, selector))
            return node;
    return 0;
}
