#include "extract/content/cues.h"

G_STATIC_ASSERT(LS_IN_COUNT <= 32);

static const guint32 tag_cues[LS_TAG_COUNT] = {
    [LS_TAG_NAV] = 1 << LS_IN_NAV,           [LS_TAG_HEADER] = 1 << LS_IN_HEADER,
    [LS_TAG_FOOTER] = 1 << LS_IN_FOOTER,     [LS_TAG_ASIDE] = 1 << LS_IN_ASIDE,
    [LS_TAG_DIALOG] = 1 << LS_IN_OVERLAY,    [LS_TAG_FORM] = 1 << LS_IN_FORM,
    [LS_TAG_BUTTON] = 1 << LS_IN_CONTROL,    [LS_TAG_LABEL] = 1 << LS_IN_CONTROL,
    [LS_TAG_MAIN] = 1 << LS_IN_MAIN,         [LS_TAG_ARTICLE] = 1 << LS_IN_ARTICLE,
    [LS_TAG_FIGURE] = 1 << LS_IN_FIGURE,     [LS_TAG_FIGCAPTION] = 1 << LS_IN_CAPTION,
    [LS_TAG_BLOCKQUOTE] = 1 << LS_IN_QUOTE,  [LS_TAG_LI] = 1 << LS_IN_LIST,
    [LS_TAG_DL] = 1 << LS_IN_LIST,           [LS_TAG_TABLE] = 1 << LS_IN_TABLE,
    [LS_TAG_NOSCRIPT] = 1 << LS_IN_NOSCRIPT,
};

static const struct {
    const char *name;
    LsSurrounding surrounding;
} roles[] = {
    { "navigation", LS_IN_NAV },      { "menu", LS_IN_NAV },
    { "banner", LS_IN_HEADER },       { "contentinfo", LS_IN_FOOTER },
    { "complementary", LS_IN_ASIDE }, { "button", LS_IN_CONTROL },
    { "main", LS_IN_MAIN },
};

/* Single words, and pairs joined by a hyphen. */
static const char *const name_cues[LS_IN_COUNT] = {
    [LS_IN_BODY] = "article-body articlebody article-content article-text entry-content entry-body "
                   "post-content post-body story-body story-content content-body body-text bodytext markdown "
                   "prose rich-text richtext parser-output",
    [LS_IN_COMMENTS] = "comment comments commentlist disqus respond replies kommentar kommentare "
                       "commentaires comentarios commenti",
    [LS_IN_RELATED] = "related relatedposts recommended recommendations recirc similar popular trending "
                      "more-stories read-more readmore read-next also teaser teasers outbrain taboola yarpp "
                      "crp prev previous upsell upsells",
    [LS_IN_CAPTION] = "caption captions credit credits copyright bildunterschrift legende gallery slideshow",
    [LS_IN_PROMOTION] = "newsletter subscribe subscription signup promo cta ad ads advert advertisement "
                        "sponsor sponsored donate share sharing sharedaddy social follow paywall werbung",
    [LS_IN_OVERLAY] =
        "modal popup dialog drawer cookie cookies consent gdpr onetrust cmplz tooltip offcanvas",
    [LS_IN_BYLINE] = "author byline bio meta postmetadata date dateline timestamp tags breadcrumb "
                     "breadcrumbs signature disclaimer disclosure",
    [LS_IN_LEAD] =
        "lead intro standfirst subtitle subheadline dek deck excerpt summary abstract vorspann chapo",
    [LS_IN_REVIEWS] = "review reviews testimonial testimonials rating ratings",
    [LS_IN_PRODUCT] = "product products price pdp sku",
    [LS_IN_THREAD] = "forum thread topic discussion message postbit postbody answer",
    [LS_IN_MARGIN] = "sidebar footer menu nav navbar navigation rail toc",
    [LS_IN_BRAND] = "logo brand branding masthead site-title site-name sitename blog-title blog-name "
                    "menu-title header-title",
};

static const char *const text_cues[LS_SAYS_COUNT] = {
    [LS_SAYS_CREDIT] =
        "photo photos photograph foto fotos bild bilder beitragsbild titelbild symbolbild bildquelle image "
        "imagen illustration credit crédit crédits getty shutterstock unsplash pixabay istock imago dpa afp "
        "reuters courtesy screenshot quelle fuente fot фото",
    [LS_SAYS_MORE] = "related read miss recommended lesen weiterlesen interessant interessieren ähnliche "
                     "siehe lire lisez leer lee interesar leggi leia lees czytaj zobacz читайте",
    [LS_SAYS_SUBSCRIBE] = "subscribe subscription newsletter newsletters inbox donate patreon abonnieren "
                          "abonniere abo spenden spende abonnez suscríbete iscriviti assine подписывайтесь",
    [LS_SAYS_SHARE] = "facebook twitter instagram whatsapp telegram linkedin pinterest follow share teilen "
                      "folgen partager suivez compartir síguenos condividi поделиться",
    [LS_SAYS_LEGAL] =
        "cookie cookies copyright reserved privacy affiliate disclaimer datenschutz datenschutzerklärung "
        "impressum vorbehalten lizenz javascript réservés reservados riservata",
    [LS_SAYS_COMMENT] = "comment comments reply replies responses kommentar kommentare antworten commentaire "
                        "commentaires comentario comentarios commenti komentarze комментарии",
};

/* Open addressing, with few enough words that most searches end at their first slot. */
enum {
    SLOTS = 4096
};

typedef struct {
    guint32 hash, cues;
} Slot;

static Slot slots[SLOTS];

static Slot *slot_of(guint32 hash)
{
    guint at = hash % SLOTS;
    while (slots[at].cues && slots[at].hash != hash)
        at = (at + 1) % SLOTS;
    return &slots[at];
}

static void add_cues(const char *const *lists, int count, void (*read)(LsWords *, const char *))
{
    for (int cue = 0; cue < count; cue++) {
        g_auto(GStrv) list = g_strsplit(lists[cue] ? lists[cue] : "", " ", -1);
        for (char **entry = list; *entry; entry++) {
            LsWords words;
            read(&words, *entry);
            guint32 hash = words.hashes[words.count - 1];
            Slot *slot = slot_of(hash);
            *slot = (Slot){ hash, slot->cues | 1U << cue };
        }
    }
}

guint32 ls_cues_of_words(const LsWords *words)
{
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        add_cues(name_cues, LS_IN_COUNT, ls_words_of_names);
        add_cues(text_cues, LS_SAYS_COUNT, ls_words_of_line);
        g_once_init_leave(&filled, 1);
    }
    guint32 cues = 0;
    for (guint i = 0; i < words->count; i++)
        cues |= slot_of(words->hashes[i])->cues;
    return cues;
}

guint32 ls_cues_of_element(const LsTree *tree, guint node, const LsWords *names)
{
    guint32 cues = tag_cues[tree->nodes[node].tag] | ls_cues_of_words(names);
    const char *role = ls_tree_attr(tree, node, LS_ATTR_ROLE);
    for (size_t i = 0; role && i < G_N_ELEMENTS(roles); i++)
        cues |= (guint32)g_str_equal(role, roles[i].name) << roles[i].surrounding;
    cues |= (guint32)(ls_tree_attr(tree, node, LS_ATTR_HIDDEN) != NULL) << LS_IN_HIDDEN;
    cues |= (guint32)(g_strcmp0(ls_tree_attr(tree, node, LS_ATTR_ARIA_HIDDEN), "true") == 0)
            << LS_IN_ARIA_HIDDEN;
    return cues;
}
