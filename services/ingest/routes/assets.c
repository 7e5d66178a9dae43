/* The web app: its files, and the one page that all of its addresses are answered with.
 * None holds any data, so none needs a token. */
#include "services/ingest/assets.h"
#include "common/error.h"
#include "common/text.h"
#include "services/ingest/linkding/fields.h"
#include "services/ingest/routes.h"
#include "web/version.h"

#include <gio/gio.h>
#include <string.h>

/* The modules and style sheets are below a digest of them all, so a browser need never ask for one twice, and
 * never mixes two releases. */
#define VERSIONED "/assets/" LS_WEB_VERSION "/"
#define RESOURCES "/lifestream/web/"

/* A blob is a picture that the browser keeps for reading offline. */
#define POLICY                                                                                           \
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; manifest-src 'self'; " \
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "                                      \
    "require-trusted-types-for 'script'; trusted-types lifestream lifestream-worker; img-src 'self' blob:"

static const char *content_type_of(const char *name)
{
    static const char *const types[][2] = {
        { ".css", "text/css; charset=utf-8" },
        { ".html", "text/html; charset=utf-8" },
        { ".js", "text/javascript; charset=utf-8" },
        { ".png", "image/png" },
        { ".svg", "image/svg+xml" },
        { ".webmanifest", "application/manifest+json" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(name, types[i][0]))
            return types[i][1];
    return NULL;
}

/* GResource ends every file with a NUL. */
static GBytes *find_file(const char *name)
{
    g_autofree char *path = g_strconcat(RESOURCES, name, NULL);
    return g_resources_lookup_data(path, 0, NULL);
}

static gboolean append_imported(const GMatchInfo *import, GString *sheet, void *unused)
{
    g_autofree char *name = g_match_info_fetch(import, 1);
    g_autoptr(GBytes) file = find_file(name);
    if (!file)
        g_error("web/%s is not compiled into this program", name);
    g_string_append(sheet, g_bytes_get_data(file, NULL));
    return FALSE;
}

static void inline_imports(GString *sheet)
{
    g_autoptr(GRegex) import = g_regex_new("^@import \"(.+)\";$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *whole = g_regex_replace_eval(import, sheet->str, -1, 0, 0, append_imported, NULL, NULL);
    g_string_assign(sheet, whole);
}

bool ls_assets_reply(LsRequest *request, const char *name, GError **error)
{
    const char *content_type = content_type_of(name);
    g_autoptr(GBytes) file = content_type ? find_file(name) : NULL;
    if (!file)
        return ls_fail(error, LS_ERROR_NOT_FOUND, "there is no such file");

    const char *etag = "\"" LS_WEB_VERSION "\"";
    bool known = ls_request_has_cached(request, etag);

    size_t length;
    const char *bytes = g_bytes_get_data(file, &length);
    GString *body = g_string_new_len(bytes, (gssize)length);
    if (g_str_equal(name, "app.css"))
        inline_imports(body);
    bool lasts = g_str_has_prefix(request->route->path, VERSIONED);
    /* The page and the service worker stand outside the versioned folder, and have to name it. */
    if (!lasts && g_str_has_prefix(content_type, "text/"))
        g_string_replace(body, "/assets/VERSION/", VERSIONED, 0);
    struct MHD_Response *response = ls_response_new(body, content_type);
    MHD_del_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL,
                            lasts ? "max-age=31536000, immutable" : "no-cache");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, etag);
    MHD_add_response_header(response, "Content-Security-Policy", POLICY);
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    return ls_reply(request, known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, response);
}

static bool get_app(LsRequest *request, GError **error)
{
    return ls_assets_reply(request, "index.html", error);
}

/* A phone's share, when no service worker is there to take it. Only its texts can go on to the form. */
static bool pass_share_on(LsRequest *request, GError **error)
{
    g_autoptr(json_t) form = ls_linkding_body(request, error);
    if (!form)
        return false;
    g_autoptr(GString) place = g_string_new("/save");
    for (const char *const *name = (const char *const[]){ "url", "title", "text", NULL }; *name; name++) {
        g_string_append_printf(place, "%c%s=", strchr(place->str, '?') ? '&' : '?', *name);
        g_string_append_uri_escaped(place, ls_text_or(ls_json_text(form, *name), ""), NULL, FALSE);
    }
    struct MHD_Response *response = ls_response_new(g_string_new(NULL), "text/plain");
    MHD_add_response_header(response, MHD_HTTP_HEADER_LOCATION, place->str);
    return ls_reply(request, MHD_HTTP_SEE_OTHER, response);
}

static bool get_manifest(LsRequest *request, GError **error)
{
    return ls_assets_reply(request, "manifest.webmanifest", error);
}

/* A service worker controls only the addresses below its own. */
static bool get_worker(LsRequest *request, GError **error)
{
    return ls_assets_reply(request, "offline/worker.js", error);
}

static void list_files(json_t *names, const char *folder)
{
    g_autofree char *path = g_strconcat(RESOURCES, folder, NULL);
    g_auto(GStrv) children = g_resources_enumerate_children(path, 0, NULL);
    for (char **child = children; *child; child++) {
        g_autofree char *name = g_strconcat(folder, *child, NULL);
        if (g_str_has_suffix(name, "/"))
            list_files(names, name);
        else
            json_array_append_new(names, json_string(name));
    }
}

/* What the service worker has to keep, for the app to open without a network. */
static bool get_file_list(LsRequest *request, GError **error G_GNUC_UNUSED)
{
    json_t *names = json_array();
    list_files(names, "");
    return ls_reply_json(request, MHD_HTTP_OK, names);
}

static bool get_asset(LsRequest *request, GError **error)
{
    return ls_assets_reply(request, request->argument, error);
}

static bool get_versioned(LsRequest *request, GError **error)
{
    const char *folder = request->route->path + strlen(VERSIONED);
    g_autofree char *name = g_strdup_printf("%.*s%s", (int)strcspn(folder, "{"), folder, request->argument);
    return ls_assets_reply(request, name, error);
}

#define OPEN(path, handler)                                        \
    {                                                              \
        "GET", path, LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 0, handler \
    }

const LsRoute ls_asset_routes[] = {
    OPEN("/", get_app),
    OPEN("/inbox", get_app),
    OPEN("/inbox/feeds", get_app),
    OPEN("/read/{subject_id}", get_app),
    OPEN("/save", get_app),
    { "POST", "/save", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, 8 * LS_KIB, pass_share_on },
    OPEN("/settings", get_app),
    OPEN("/settings/{tab}", get_app),
    OPEN("/timeline", get_app),
    OPEN("/timeline/{tab}", get_app),
    /* Where linkding's extension and bookmarklet lead. */
    OPEN("/bookmarks", get_app),
    OPEN("/bookmarks/new", get_app),
    OPEN("/manifest.webmanifest", get_manifest),
    OPEN("/worker.js", get_worker),
    OPEN("/assets/{name}", get_asset),
    OPEN(VERSIONED "files.json", get_file_list),
    OPEN(VERSIONED "{name}", get_versioned),
    OPEN(VERSIONED "core/{name}", get_versioned),
    OPEN(VERSIONED "feeds/{name}", get_versioned),
    OPEN(VERSIONED "library/{name}", get_versioned),
    OPEN(VERSIONED "offline/{name}", get_versioned),
    OPEN(VERSIONED "parts/{name}", get_versioned),
    OPEN(VERSIONED "reader/{name}", get_versioned),
    OPEN(VERSIONED "rules/{name}", get_versioned),
    OPEN(VERSIONED "searches/{name}", get_versioned),
    OPEN(VERSIONED "settings/{name}", get_versioned),
    OPEN(VERSIONED "styles/{name}", get_versioned),
    OPEN(VERSIONED "timeline/{name}", get_versioned),
    OPEN(VERSIONED "timeline/calendar/{name}", get_versioned),
    OPEN(VERSIONED "timeline/days/{name}", get_versioned),
    OPEN(VERSIONED "timeline/listens/{name}", get_versioned),
    OPEN(VERSIONED "timeline/measurements/{name}", get_versioned),
    OPEN(VERSIONED "timeline/places/{name}", get_versioned),
    OPEN(VERSIONED "webhooks/{name}", get_versioned),
    { 0 },
};
