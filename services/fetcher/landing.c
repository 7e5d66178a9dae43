/* Two entries for one page are a nuisance, but one entry for two pages hides a link. So doubt says no. */
#include "services/fetcher/landing.h"

#include <glib.h>

/* Each list has a space before and after every word. */
static const char index_names[] =
    " about all app archive archives articles artikel actualites blog blogs browse catalog catalogue"
    " categories collections community dashboard discover docs documentation events explore faq feed forum"
    " forums guides help insights journal kb landing latest learn library magazine news newsletter newsroom"
    " noticias nachrichten overview podcast podcasts portal posts press products publications questions"
    " recipes resources results search shop sitemap start store stories support tags topics tutorials"
    " updates videos welcome wiki writing ";
static const char index_folders[] =
    " author authors categories category label section tag tags topic topics ";
static const char front_names[] = " default home homepage index main mainpage ";
static const char wall_names[] =
    " anmelden auth authenticate authorize authwall captcha challenge checkpoint connexion consent"
    " cookieconsent cookiewall login logon oauth paywall register servicelogin signin signon signup sso"
    " subscribe wplogin ";
static const char wall_hosts[] = " accounts auth consent guce idp login myprivacy signin sso ";
static const char missing_names[] =
    " 404 410 deleted error error404 errors expired gone lander maintenance notfound pagenotfound parked"
    " removed suspendedpage unavailable ";
static const char view_names[] = " amp comments embed mobile print ";
static const char id_keys[] = " article articleid curid id item nid p pageid post postid story t title v ";

/* With this many, a path's last segment describes its page. */
#define SLUG_WORDS 3

typedef struct {
    char *host;
    char *text;          /* all after the host, in lower case */
    GPtrArray *segments; /* of the path and a route, in lower case, without a front page's name */
    char *name;          /* the last of them, squeezed; "" at the root */
    bool has_id;         /* the query picks a page */
} Place;

static bool is_among(const char *list, const char *word)
{
    g_autofree char *padded = g_strconcat(" ", word, " ", NULL);
    return *word && strstr(list, padded);
}

/* "Sign-In.php" gives "signin". */
static char *squeeze(const char *segment)
{
    GString *name = g_string_new(NULL);
    for (const char *c = segment; *c && !(*c == '.' && g_ascii_isalpha(c[1])); c++)
        if (!strchr("-_ ", *c))
            g_string_append_c(name, g_ascii_tolower(*c));
    return g_string_free(name, false);
}

static bool query_has_id(const char *query)
{
    g_auto(GStrv) pairs = g_strsplit(query, "&", -1);
    for (char **pair = pairs; *pair; pair++) {
        g_autofree char *key = g_strndup(*pair, strcspn(*pair, "="));
        g_autofree char *name = squeeze(key);
        if (is_among(id_keys, name))
            return true;
    }
    return false;
}

static void add_segments(GPtrArray *segments, const char *path)
{
    g_auto(GStrv) parts = g_strsplit_set(path, "/!#", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *name = squeeze(*part);
        if (**part && !is_among(front_names, name))
            g_ptr_array_add(segments, g_ascii_strdown(*part, -1));
    }
}

/* Counts back from the end; "" before the start. */
static const char *segment(const Place *place, guint back)
{
    return back < place->segments->len ? place->segments->pdata[place->segments->len - 1 - back] : "";
}

static Place parse_place(const char *url_norm)
{
    const char *host = strstr(url_norm, "://") + strlen("://");
    const char *rest = host + strcspn(host, "/");
    const char *route = rest + strcspn(rest, "#");
    g_autofree char *path = g_strndup(rest, strcspn(rest, "?#"));
    const char *after_path = rest + strlen(path);
    g_autofree char *query = *after_path == '?' ? g_strndup(after_path + 1, route - after_path - 1) : NULL;
    g_autofree char *route_path = g_strndup(route, strcspn(route, "?"));

    Place place = {
        .host = g_strndup(host, rest - host),
        .text = g_ascii_strdown(rest, -1),
        .segments = g_ptr_array_new_with_free_func(g_free),
        .has_id = query && query_has_id(query),
    };
    add_segments(place.segments, path);
    add_segments(place.segments, route_path);
    place.name = squeeze(segment(&place, 0));
    return place;
}

static void clear_place(Place *place)
{
    g_free(place->host);
    g_free(place->text);
    g_ptr_array_unref(place->segments);
    g_free(place->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, clear_place)

static bool is_wall(const Place *place)
{
    g_autofree char *label = g_strndup(place->host, strcspn(place->host, "."));
    return is_among(wall_hosts, label) || is_among(wall_names, place->name);
}

/* en, en-us or pt_br */
static bool is_locale(const char *text)
{
    size_t length = strlen(text);
    bool shaped = length == 2 || (length == 5 && strchr("-_", text[2]));
    return shaped && g_ascii_isalpha(text[0]) && g_ascii_isalpha(text[1]);
}

static bool is_front_page(const Place *place)
{
    for (guint i = 0; i < place->segments->len; i++)
        if (!is_locale(place->segments->pdata[i]))
            return false;
    return true;
}

static bool is_index(const Place *place)
{
    bool paged =
        g_str_equal(segment(place, 1), "page") && g_ascii_isdigit(*place->name) && place->segments->len > 2;
    return !place->has_id && (is_front_page(place) || is_among(index_names, place->name) ||
                              is_among(index_folders, segment(place, 1)) || paged);
}

/* /guides is above /guides/moss, but /moss/amp is only another view of /moss. */
static bool is_above(const Place *upper, const Place *lower)
{
    if (upper->has_id || upper->segments->len >= lower->segments->len || is_among(view_names, lower->name))
        return false;
    for (guint i = 0; i < upper->segments->len; i++)
        if (!g_str_equal(upper->segments->pdata[i], lower->segments->pdata[i]))
            return false;
    return true;
}

static char *slug_of(const Place *place)
{
    g_autofree char *slug = g_strndup(segment(place, 0), strcspn(segment(place, 0), "."));
    g_auto(GStrv) words = g_strsplit_set(slug, "-_+", -1);
    return g_strdup(g_strv_length(words) < SLUG_WORDS ? "" : slug);
}

/* A URL that spells out its subject should find most of it again where it leads. */
static bool subject_is_lost(const Place *saved, const Place *landed, const char *title)
{
    g_autofree char *folded_title = g_str_to_ascii(title, "C");
    g_autofree char *lower_title = g_ascii_strdown(folded_title, -1);
    g_autofree char *slug = slug_of(saved);
    g_auto(GStrv) words = g_strsplit_set(slug, "-_+", -1);
    guint telling = 0;
    guint found = 0;
    for (char **word = words; *word; word++) {
        if (strlen(*word) < 4)
            continue;
        telling++;
        found += strstr(landed->text, *word) || strstr(lower_title, *word);
    }
    return 2 * found < telling;
}

LsLanding ls_landing_judge(const char *saved, const char *landed, const char *title)
{
    if (g_str_equal(saved, landed))
        return LS_LANDING_SAME;
    g_auto(Place) from = parse_place(saved);
    g_auto(Place) to = parse_place(landed);
    if (is_wall(&to))
        return is_wall(&from) ? LS_LANDING_UNRELATED : LS_LANDING_WALL;
    if (is_among(missing_names, to.name))
        return g_str_equal(from.name, to.name) ? LS_LANDING_UNRELATED : LS_LANDING_MISSING;
    if (is_index(&to) || is_above(&to, &from))
        return is_index(&from) ? LS_LANDING_UNRELATED : LS_LANDING_INDEX;
    return subject_is_lost(&from, &to, title) ? LS_LANDING_UNRELATED : LS_LANDING_MOVED;
}

bool ls_landing_is_index(const char *url_norm)
{
    g_auto(Place) place = parse_place(url_norm);
    return is_index(&place);
}

char *ls_landing_slug(const char *url_norm)
{
    g_auto(Place) place = parse_place(url_norm);
    g_autofree char *slug = slug_of(&place);
    g_autofree char *plain = g_uri_unescape_string(slug, NULL);
    return g_strdelimit(g_utf8_make_valid(plain ? plain : slug, -1), "-_+", ' ');
}
