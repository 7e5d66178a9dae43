#include "extract/model/words.h"

#include "extract/text.h"

enum {
    TEXT_SEED = 1,
    NAME_SEED = 2,
    TAG_SEED = 3
};

static guint64 filter_bit(guint32 hash)
{
    return 1ULL << (hash % 64);
}

static void clear(LsWords *words)
{
    words->count = words->digest = words->filter = 0;
}

static void add_word(LsWords *words, guint32 hash)
{
    words->filter |= filter_bit(hash);
    if (words->count < LS_MAX_WORDS)
        words->hashes[words->count++] = hash;
}

static guint32 add_letter(guint32 hash, gunichar letter)
{
    return hash * 65599 + letter;
}

/* The letter or digit at *@at in lower case, or 0 for any other character. Moves past it. */
static inline gunichar next_letter(const char **at)
{
    guchar byte = **at;
    if (byte < 0x80) {
        ++*at;
        return g_ascii_isalnum(byte) ? byte | 0x20 : 0;
    }
    gunichar c = g_utf8_get_char(*at);
    *at = g_utf8_next_char(*at);
    return g_unichar_isalnum(c) ? g_unichar_tolower(c) : 0;
}

void ls_words_of_text(LsWords *words, const char *text, size_t length)
{
    clear(words);
    for (const char *at = text, *end = text + length; at < end && words->count < LS_MAX_WORDS;) {
        guint32 hash = 0;
        for (gunichar letter; at < end && (letter = next_letter(&at));) {
            hash = add_letter(hash, letter);
            if (ls_text_is_unspaced(letter))
                break;
        }
        if (hash) {
            add_word(words, ls_hash_mix(hash, TEXT_SEED));
            words->digest = ls_hash_mix(words->digest, hash);
        }
    }
}

void ls_words_of_own_text(LsWords *words, const LsTree *tree, guint node)
{
    clear(words);
    for (guint child = node + 1; child < tree->nodes[node].end; child = tree->nodes[child].end) {
        if (tree->nodes[child].tag != LS_TAG_TEXT)
            continue;
        LsWords found;
        ls_words_of_text(&found, tree->strings + tree->nodes[child].start, tree->nodes[child].length);
        if (found.count && words->count) {
            clear(words);
            return;
        }
        if (found.count)
            *words = found;
    }
}

/* Words end at anything but a letter, and before a capital. Returns the hash of the first name. */
static guint32 add_names(LsWords *words, const char *names)
{
    guint32 previous = 0, first_name = 0;
    bool in_first_name = true;
    for (const char *at = names; *at;) {
        if (!g_ascii_isalpha(*at)) {
            if (*at++ == ' ') {
                previous = 0;
                in_first_name = !first_name;
            }
            continue;
        }
        guint32 hash = 0;
        do
            hash = add_letter(hash, *at++ | 0x20);
        while (g_ascii_islower(*at) || (g_ascii_isupper(*at) && g_ascii_isupper(at[-1])));

        add_word(words, ls_hash_mix(hash, NAME_SEED));
        if (previous)
            add_word(words, ls_hash_mix(previous, hash));
        if (in_first_name)
            first_name = add_letter(first_name, hash);
        previous = ls_hash_mix(hash, NAME_SEED);
    }
    return first_name;
}

void ls_words_of_names(LsWords *words, const char *names)
{
    clear(words);
    add_names(words, names);
}

void ls_words_of_element(LsWords *words, const LsTree *tree, guint node)
{
    static const LsAttr naming[] = { LS_ATTR_ROLE,    LS_ATTR_ITEMPROP, LS_ATTR_ID,
                                     LS_ATTR_TEST_ID, LS_ATTR_CLASS,    LS_ATTR_ITEMTYPE };
    clear(words);
    words->digest = ls_hash_mix(tree->nodes[node].tag, TAG_SEED);
    add_word(words, words->digest);
    for (size_t i = 0; i < G_N_ELEMENTS(naming); i++) {
        const char *names = ls_tree_attr(tree, node, naming[i]);
        guint32 first_name = names ? add_names(words, names) : 0;
        if (naming[i] == LS_ATTR_CLASS)
            words->digest += first_name;
    }
}

guint ls_words_shared(const LsWords *words, const LsWords *others)
{
    guint shared = 0;
    for (guint i = 0; i < words->count; i++) {
        if (!(others->filter & filter_bit(words->hashes[i])))
            continue;
        guint k = 0;
        while (k < others->count && others->hashes[k] != words->hashes[i])
            k++;
        shared += k < others->count;
    }
    return shared;
}
