/* What others may see of a URL. Unlike the rules of identity, these lists may grow; raise LS_FOLD_VERSION
 * with them, so that what is shared already follows. */
#include "common/url.h"
#include "common/url/parts.h"

#include <string.h>

/* Parameters that say who shared a link or who clicked on it. Each list has a space before and after every
 * word. Names that could mean something else elsewhere are bound to a site. */
static const char anywhere[] =
    " igsh srsltid mibextid sfnsn rdid share_id shareid sharer_id share_token sharetoken share_uid "
    "share_app_id"
    " share_link_id share_item_id sec_user_id sec_uid u_code vd_source share_session_id xmt rcm ttclid"
    " li_fat_id epik rdt_cid gad_source gad_campaignid _ga _gl _branch_match_id _branch_referrer "
    "ck_subscriber_id"
    " ml_subscriber ml_subscriber_hash vero_id vero_conv oly_enc_id oly_anon_id __s _kx _bhlid hsctatracking"
    " ref_src ref_url wt_zmc ";

static const struct {
    const char *names; /* as site_name() gives them */
    const char *keys;
} sites[] = {
    { " youtube youtu ", " si is pp feature " },
    { " spotify ", " si nd dlsi pi pt " },
    { " x twitter fxtwitter vxtwitter ", " s t " },
    { " instagram threads ", " ig_rid ig_mid slof " },
    { " facebook fb ", " share_url extid __cft__[0] __tn__ refsrc " },
    { " tiktok ", " _t _r _d user_id sender_device sender_web_id web_id checksum sharer_language " },
    { " linkedin ", " trk trackingid lipi midtoken midsig trkemail eid otptoken refid " },
    { " reddit ", " correlation_id ref ref_source rdt " },
    { " substack ", " r token " },
    { " medium ", " source " },
    { " pinterest ", " sender invite_code sfo " },
    { " quora ", " share srid " },
    { " amazon ", " ref ref_ social_share dib crid " },
    { " nytimes ", " smid sgrp user_id regi_id " },
    { " bilibili ", " buvid mid share_source unique_k " },
    { " xiaohongshu ", " appuid shareredid " },
    { " netflix ", " trkid " },
    { " google ", " ouid ved ei " },
};

static bool is_among(const char *list, const char *word)
{
    g_autofree char *padded = g_strconcat(" ", word, " ", NULL);
    return !strchr(word, ' ') && strstr(list, padded);
}

/* "amazon" for www.amazon.com and amazon.co.uk alike. */
static char *site_name(const char *authority)
{
    g_auto(GStrv) labels = g_strsplit(authority, ".", -1);
    guint count = g_strv_length(labels);
    guint suffix = count > 2 && is_among(" co com ", labels[count - 2]) ? 2 : 1;
    return g_strdup(count > suffix ? labels[count - suffix - 1] : "");
}

static bool is_site_key(const char *site, const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sites); i++)
        if (is_among(sites[i].names, site) && is_among(sites[i].keys, key))
            return true;
    return false;
}

static bool is_private(const char *site, const char *pair)
{
    const char *value = strchrnul(pair, '=');
    g_autoptr(GString) key = g_string_new(NULL);
    ls_url_append_unescaped(key, pair, value);
    g_string_ascii_down(key);
    /* Sites that mirror YouTube pass its "si" on. Others count with it, as a start index. */
    if (g_str_equal(key->str, "si") && value[strspn(value, "=0123456789")])
        return true;
    return ls_url_is_tracking(key->str, key->len) || is_among(anywhere, key->str) ||
           is_site_key(site, key->str);
}

/* Leaves the other parameters as they are spelt, since the site may care. */
static GString *without_private(const char *site, const char *query)
{
    GString *kept = NULL;
    g_auto(GStrv) pairs = g_strsplit(query, "&", -1);
    for (char **pair = pairs; *pair; pair++)
        if (!is_private(site, *pair))
            kept = kept ? g_string_append(g_string_append_c(kept, '&'), *pair) : g_string_new(*pair);
    return kept;
}

/* Stack Exchange's share button gives /a/POST/USER. */
static void drop_sharer_from_path(const char *site, GString *path)
{
    static const char names[] = " stackoverflow stackexchange superuser serverfault askubuntu mathoverflow ";
    if (is_among(names, site) && g_regex_match_simple("^/[aq]/\\d+/\\d+$", path->str, 0, 0))
        g_string_truncate(path, strrchr(path->str, '/') - path->str);
}

char *ls_url_for_public(const char *url)
{
    g_auto(LsUrlParts) parts = { 0 };
    if (!ls_url_parse(url, &parts, NULL))
        return g_strdup("");
    g_string_truncate(parts.userinfo, 0);
    g_autofree char *site = site_name(parts.authority->str);
    drop_sharer_from_path(site, parts.path);
    g_autoptr(GString) query = g_steal_pointer(&parts.query);
    if (query)
        parts.query = without_private(site, query->str);
    return ls_url_serialize(&parts);
}
