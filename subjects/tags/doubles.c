#include "subjects/tags/doubles.h"

#include "subjects/tags/slug.h"

#include <string.h>

#define SHORTEST_GERUND 6 /* "king" and "thing" are none */
#define SHORTEST_MENT 9   /* nor do "comment" and "payment" stand for "comming" and "paying" */

/* Names for one thing. An abbreviation is here only if, as a tag, it hardly has another meaning. */
static const char *const synonyms[] = {
    "2fa two-factor-authentication",
    "a11y accessibility",
    "ai artificial-intelligence",
    "ar augmented-reality",
    "aws amazon-web-services",
    "bbq barbecue barbeque",
    "bike bicycle",
    "cdn content-delivery-network",
    "cli command-line command-line-interface",
    "cloud cloud-computing",
    "clothes clothing apparel",
    "cms content-management-system",
    "cpp c++",
    "crm customer-relationship-management",
    "crypto cryptocurrency",
    "cs compsci computer-science",
    "csharp c#",
    "cv resume",
    "cycling biking bicycling",
    "db database",
    "diy do-it-yourself",
    "docs documentation",
    "dotnet .net",
    "ebike electric-bike electric-bicycle",
    "elearning online-learning online-education",
    "eu european-union",
    "ev evs electric-vehicle electric-car",
    "f1 formula-1 formula-one",
    "film movie",
    "foss oss open-source",
    "gamedev game-development",
    "genai generative-ai",
    "go golang",
    "gpu graphics-card",
    "hr human-resources",
    "i18n internationalization internationalisation",
    "infosec cybersecurity information-security",
    "iot internet-of-things",
    "js javascript",
    "k8s kubernetes",
    "llm large-language-model",
    "math maths mathematics",
    "ml machine-learning",
    "mtb mountain-biking mountain-bike",
    "nlp natural-language-processing",
    "node nodejs node.js",
    "nyc new-york-city",
    "os operating-system",
    "photo photography",
    "postgres postgresql",
    "py python",
    "react reactjs react.js",
    "regex regexp regular-expression",
    "renovation home-renovation remodeling remodelling",
    "rpi raspberry-pi",
    "rust rustlang",
    "saas software-as-a-service",
    "scifi science-fiction",
    "seo search-engine-optimization search-engine-optimisation",
    "smart-home home-automation",
    "stats statistics",
    "sysadmin system-administration",
    "tax taxation",
    "tech technology",
    "ts typescript",
    "tv television",
    "ui user-interface",
    "uk united-kingdom",
    "usa united-states",
    "ux user-experience",
    "vegan veganism",
    "vm virtual-machine",
    "vpn virtual-private-network",
    "vr virtual-reality",
    "vue vuejs vue.js",
    "wasm webassembly",
    "webdev web-development",
    "wfh remote-work work-from-home",
    "ww2 wwii world-war-ii world-war-2",
};

/* These mean something else without their "ing". */
static const char own_gerunds[] =
    " accounting acting ageing aging backing banking bearing bedding billing boarding bonding booking"
    " booting bowling boxing branding breeding browsing building canning casting catering ceiling charging"
    " checking clothing computing cooling covering crossing cycling dating dressing driving earring "
    "engineering"
    " evening fasting fencing filing filming fishing fitting flooring forking funding grounding handling"
    " hashing heading heating hosting housing icing landing leading learning lighting lining linking listing"
    " loading logging mailing marketing matching meaning meeting mining mounting moving networking nursing "
    "opening"
    " packaging packing parking planting pressing printing processing programming publishing racing"
    " railing ranking rating reasoning recording rowing rusting saving scaling seasoning setting shipping"
    " shopping siding signing smoking spelling spring staging stating stocking streaming string stuffing "
    "timing tracking"
    " trading training tuning typing watching watering wedding wiring working ";

char *ls_tag_letters(const char *name)
{
    g_autofree char *key = ls_tag_key(name);
    g_auto(GStrv) words = g_strsplit(key, "-", -1);
    return g_strjoinv("", words);
}

char *ls_tag_initials(const char *name)
{
    g_autofree char *slug = ls_tag_slug(name);
    if (!strchr(slug, '-'))
        return NULL;
    GString *initials = g_string_new(NULL);
    for (const char *at = slug; *at; at = g_utf8_next_char(at))
        if (at == slug || at[-1] == '-')
            g_string_append_unichar(initials, g_utf8_get_char(at));
    return g_string_free(initials, FALSE);
}

/* From the letters of each name to those of its group. */
static void *index_synonyms(void *unused)
{
    GHashTable *groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        char **group = g_strsplit(synonyms[i], " ", -1);
        for (char **name = group; *name; name++) {
            g_autofree char *spelt = *name;
            *name = ls_tag_letters(spelt);
            g_hash_table_insert(groups, *name, group);
        }
    }
    return groups;
}

static bool is_vowel(char letter)
{
    return letter && strchr("aeiou", letter);
}

static char *gerund_of(const char *word)
{
    size_t length = strlen(word);
    if (length >= SHORTEST_MENT && g_str_has_suffix(word, "ment"))
        length -= strlen("ment");
    if (length < 3)
        return NULL;
    char last = word[length - 1];
    bool has_one_vowel = strcspn(word, "aeiou") == length - 2;
    bool doubles = has_one_vowel && !strchr("aeiouwxy", last);
    bool drops = last == 'e' && !is_vowel(word[length - 2]);
    g_autofree char *gerund = g_strdup_printf("%.*s%.*sing", (int)(length - drops), word, doubles, &last);
    g_autofree char *listed = g_strconcat(" ", gerund, " ", NULL);
    return strlen(gerund) < SHORTEST_GERUND || strstr(own_gerunds, listed) ? NULL : g_steal_pointer(&gerund);
}

/* Takes @letters. */
static void add_once(GPtrArray *doubles, char *letters)
{
    if (g_ptr_array_find_with_equal_func(doubles, letters, g_str_equal, NULL))
        g_free(letters);
    else
        g_ptr_array_add(doubles, letters);
}

static void add_form(GPtrArray *doubles, const char *start, const char *word)
{
    g_autofree char *name = g_strconcat(start, "-", word, NULL);
    add_once(doubles, ls_tag_letters(name));
}

/* Spelling runs only from a word to its gerund, so the way back is to try the words that it might be of. */
static void add_other_forms(GPtrArray *doubles, const char *start, const char *word)
{
    static const struct {
        size_t cut;
        const char *ending;
    } ways_back[] = { { 3, "" }, { 3, "e" }, { 4, "" }, { 3, "ment" }, { 3, "ement" } };
    g_autofree char *gerund = gerund_of(word);
    if (gerund)
        add_form(doubles, start, gerund);
    size_t length = strlen(word);
    for (size_t i = 0; i < G_N_ELEMENTS(ways_back) && length >= SHORTEST_GERUND; i++) {
        g_autofree char *base =
            g_strdup_printf("%.*s%s", (int)(length - ways_back[i].cut), word, ways_back[i].ending);
        g_autofree char *again = g_str_has_suffix(word, "ing") ? gerund_of(base) : NULL;
        if (g_strcmp0(again, word) == 0)
            add_form(doubles, start, base);
    }
}

GPtrArray *ls_tag_doubles(const char *name)
{
    static GOnce indexed = G_ONCE_INIT;
    GPtrArray *doubles = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(doubles, ls_tag_letters(name));
    char **group = g_hash_table_lookup(g_once(&indexed, index_synonyms, NULL), doubles->pdata[0]);
    for (; group && *group; group++)
        add_once(doubles, g_strdup(*group));

    g_autofree char *slug = ls_tag_slug(name);
    g_autofree char *key = ls_tag_key(slug);
    char *gap = strrchr(key, '-');
    if (gap)
        *gap = '\0';
    if (g_str_is_ascii(slug))
        add_other_forms(doubles, gap ? key : "", gap ? gap + 1 : key);
    return doubles;
}

static bool leads_to(const char *name, const char *other)
{
    g_autoptr(GPtrArray) doubles = ls_tag_doubles(name);
    g_autofree char *letters = ls_tag_letters(other);
    return g_ptr_array_find_with_equal_func(doubles, letters, g_str_equal, NULL);
}

bool ls_tags_are_doubles(const char *one, const char *other)
{
    return leads_to(one, other) || leads_to(other, one);
}
