#include "extract/content/embeds.h"

#include "extract/address.h"
#include "extract/text.h"

#include <string.h>

enum {
    MOST_SOURCES = 8,
    LONGEST_LABEL = 200
};

/* Players that refuse to run outside a frame, and the page that each stands for. */
static const struct {
    const char *player, *page;
} pages[] = {
    { "youtube.com/embed/", "https://www.youtube.com/watch?v=" },
    { "youtube-nocookie.com/embed/", "https://www.youtube.com/watch?v=" },
};

static const char *reference_of(const LsTree *tree, guint node)
{
    for (guint at = node; at < MIN(tree->nodes[node].end, node + MOST_SOURCES); at++) {
        const char *lazy = ls_tree_attr(tree, at, LS_ATTR_LAZY_SRC),
                   *source = ls_tree_attr(tree, at, LS_ATTR_SRC);
        if ((lazy || source) && (at == node || tree->nodes[at].tag == LS_TAG_SOURCE))
            return lazy ? lazy : source;
    }
    return NULL;
}

static bool is_of_video(const char *address)
{
    return strstr(address, "video") || strstr(address, "youtube") || strstr(address, "vimeo") ||
           strstr(address, ".mp4") || strstr(address, ".webm") || strstr(address, ".mov");
}

bool ls_embed_is_at(const LsTree *tree, guint node)
{
    LsTag tag = tree->nodes[node].tag;
    const char *reference = tag == LS_TAG_MEDIA || tag == LS_TAG_FRAME ? reference_of(tree, node) : NULL;
    return reference && !ls_tree_attr(tree, node, LS_ATTR_HIDDEN) &&
           (tag == LS_TAG_MEDIA || is_of_video(reference) || strstr(reference, "embed") ||
            strstr(reference, "player"));
}

char *ls_embed_address(const LsTree *tree, guint node, GUri *base)
{
    char *address = ls_address_resolve(base, reference_of(tree, node));
    for (size_t i = 0; address && i < G_N_ELEMENTS(pages); i++) {
        const char *player = strstr(address, pages[i].player);
        const char *id = player ? player + strlen(pages[i].player) : "";
        int length = (int)strspn(id, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_");
        if (length > 0 && !g_str_has_prefix(id, "videoseries")) {
            char *page = g_strdup_printf("%s%.*s", pages[i].page, length, id);
            g_free(address);
            return page;
        }
    }
    return address;
}

char *ls_embed_label(const LsTree *tree, guint node, const char *address)
{
    const char *kind = is_of_video(address)                    ? "Video"
                       : tree->nodes[node].tag == LS_TAG_MEDIA ? "Recording"
                                                               : "Embedded";
    g_autofree char *title = ls_text_line(ls_tree_attr(tree, node, LS_ATTR_TITLE), LONGEST_LABEL);
    if (title)
        return g_strdup_printf("%s: %s", kind, title);
    const char *host = strstr(address, "//") + 2;
    return g_strdup_printf("%s at %.*s", kind, (int)strcspn(host, "/?#"), host);
}
