#include "common/config.h"

#include "common/error.h"
#include "common/settings-file.h"
#include "common/text.h"

#include <arpa/inet.h>
#include <gio/gio.h>
#include <string.h>
#include <unistd.h>

static bool parse_host(const char *host, guint16 port, struct sockaddr_storage *address)
{
    *address = (struct sockaddr_storage){ 0 };
    if (host[0] == '[' && g_str_has_suffix(host, "]")) {
        g_autofree char *bare = g_strndup(host + 1, strlen(host) - 2);
        struct sockaddr_in6 *v6 = (struct sockaddr_in6 *)address;
        v6->sin6_family = AF_INET6;
        v6->sin6_port = htons(port);
        return inet_pton(AF_INET6, bare, &v6->sin6_addr) == 1;
    }
    struct sockaddr_in *v4 = (struct sockaddr_in *)address;
    v4->sin_family = AF_INET;
    v4->sin_port = htons(port);
    return inet_pton(AF_INET, g_str_equal(host, "localhost") ? "127.0.0.1" : host, &v4->sin_addr) == 1;
}

bool ls_listen_parse(const char *text, struct sockaddr_storage *address, GError **error)
{
    const char *colon = strrchr(text, ':');
    g_autofree char *host = colon ? g_strndup(text, colon - text) : NULL;
    guint64 port = 0;
    if (host && g_ascii_string_to_unsigned(colon + 1, 10, 0, G_MAXUINT16, &port, NULL) &&
        parse_host(host, (guint16)port, address))
        return true;
    return ls_fail(error, LS_ERROR_INVALID,
                   "\"%s\" is not HOST:PORT, such as 127.0.0.1:8420, 0.0.0.0:8420 or [::1]:8420", text);
}

static bool is_listen(const LsSetting *setting, const char *value, GError **error)
{
    struct sockaddr_storage address;
    return ls_listen_parse(value, &address, error);
}

static bool is_number(const LsSetting *setting, const char *value, GError **error)
{
    return g_ascii_string_to_unsigned(value, 10, setting->min, setting->max, NULL, NULL) ||
           ls_fail(error, LS_ERROR_INVALID, "\"%s\" is not a whole number from %u to %u", value, setting->min,
                   setting->max);
}

static bool is_log_level(const LsSetting *setting, const char *value, GError **error)
{
    return g_strv_contains((const char *const[]){ "debug", "info", "warning", NULL }, value) ||
           ls_fail(error, LS_ERROR_INVALID, "\"%s\" is not debug, info or warning", value);
}

static bool is_log_format(const LsSetting *setting, const char *value, GError **error)
{
    return g_str_equal(value, "text") || g_str_equal(value, "json") ||
           ls_fail(error, LS_ERROR_INVALID, "\"%s\" is not text or json", value);
}

static bool is_switch(const LsSetting *setting, const char *value, GError **error)
{
    return g_str_equal(value, "on") || g_str_equal(value, "off") ||
           ls_fail(error, LS_ERROR_INVALID, "\"%s\" is not on or off", value);
}

/* The value stays out of the message, because a URL may hold a password. */
static bool is_http_url(const LsSetting *setting, const char *value, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(value, G_URI_FLAGS_ENCODED, NULL);
    if (uri && !ls_is_empty(g_uri_get_host(uri)) &&
        g_strv_contains((const char *const[]){ "http", "https", NULL }, g_uri_get_scheme(uri)))
        return true;
    return ls_fail(error, LS_ERROR_INVALID, "the value is not a URL that starts with http:// or https://");
}

static bool is_networks(const LsSetting *setting, const char *value, GError **error)
{
    g_auto(GStrv) networks = g_strsplit(value, ",", -1);
    for (char **network = networks; *network; network++) {
        g_autoptr(GInetAddressMask) mask = g_inet_address_mask_new_from_string(g_strstrip(*network), NULL);
        if (!mask && **network)
            return ls_fail(error, LS_ERROR_INVALID,
                           "\"%s\" is not a network, such as 192.168.1.0/24 or fd00::/8", *network);
    }
    return true;
}

static bool is_readable(const LsSetting *setting, const char *value, GError **error)
{
    return access(value, R_OK) == 0 ||
           ls_fail(error, LS_ERROR_INVALID, "cannot read %s: %s", value, g_strerror(errno));
}

static bool is_store(const LsSetting *setting, const char *value, GError **error)
{
    return g_path_is_absolute(value) ||
           g_regex_match_simple("^s3://[\\w.-]+(/[\\w-][\\w.-]*)*/?$", value, G_REGEX_RAW, 0) ||
           ls_fail(error, LS_ERROR_INVALID,
                   "the value is not an absolute path, s3://BUCKET or s3://BUCKET/PREFIX");
}

static bool is_sensors(const LsSetting *setting, const char *value, GError **error)
{
    const char *form = "^(\\*|((\\s*[a-z0-9_]+\\.[a-z0-9_]+\\s*)(=\\s*[^:\\s][^:]{0,59})?(:[^:]{0,100}(:((?3)"
                       "|\\s*)){0,2})?))?$";
    g_auto(GStrv) entries = g_strsplit(value, ",", -1);
    for (char **entry = entries; *entry; entry++)
        if (!g_utf8_validate(*entry, -1, NULL) || !g_regex_match_simple(form, g_strstrip(*entry), 0, 0))
            return ls_fail(error, LS_ERROR_INVALID,
                           "\"%s\" is not * or ENTITY[=QUANTITY][:LOCATION[:HUMIDITY[:BATTERY]]], such as "
                           "sensor.kitchen:Kitchen",
                           *entry);
    return true;
}

/* An error names the place in the list, since each address is a secret. */
static bool is_calendars(const LsSetting *setting, const char *value, GError **error)
{
    g_auto(GStrv) addresses = g_strsplit(value, ",", -1);
    for (guint i = 0; addresses[i]; i++)
        if (*g_strstrip(addresses[i]) &&
            !(g_regex_match_simple("^(https?|webcals?)://[^/?# ][^ ]*$", addresses[i],
                                   G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
              g_uri_is_valid(addresses[i], G_URI_FLAGS_ENCODED | G_URI_FLAGS_HAS_PASSWORD, NULL)))
            return ls_fail(error, LS_ERROR_INVALID,
                           "address %u is not an https:, webcal: or http: address; within one, write a comma "
                           "as %%2C and a space as %%20",
                           i + 1);
    return true;
}

const LsSetting ls_settings[] = {
    { "LIFESTREAM_LISTEN", "Where the HTTP server listens, as HOST:PORT.", "127.0.0.1:8420", is_listen },
    { "LIFESTREAM_URL", "Where commands find the HTTP server.", NULL, is_http_url },
    { "LIFESTREAM_TOKEN", "The owner's token. Without it, `up` makes one.", .secret = true },
    { "LIFESTREAM_LINKDING_SHARING", "Whether linkding's apps may make links public: on or off.", "off",
      is_switch },
    { "LIFESTREAM_LOG_LEVEL", "How much is logged: debug, info or warning.", "info", is_log_level },
    { "LIFESTREAM_LOG_FORMAT", "How it is logged: text or json.", "text", is_log_format },
    { "LIFESTREAM_ADMIN_LISTEN", "Where a service serves its probes and metrics, as HOST:PORT.", NULL,
      is_listen },

    { "LIFESTREAM_EXTERNAL_URL", "The address at which browsers and phones reach the server.", NULL,
      is_http_url },
    { "LIFESTREAM_TRUSTED_PROXIES",
      "Networks whose X-Forwarded headers are believed, as comma-separated CIDRs.", NULL, is_networks },
    { "LIFESTREAM_PUBLIC_LISTEN", "A second listener with only the public page, as HOST:PORT.", NULL,
      is_listen },
    { "LIFESTREAM_PUBLIC_URL", "The address at which visitors reach that listener.", NULL, is_http_url },
    { "LIFESTREAM_PUBLIC_TITLE", "The heading of the public page and its feed.", "Links" },

    { "NATS_URL", "A NATS server with JetStream. Without it, `up` runs its own.", .secret = true },
    { "LIFESTREAM_NATS_CA_FILE", "A PEM file of the authority that signed NATS's certificate; demands TLS.",
      NULL, is_readable },
    { "LIFESTREAM_NATS_CERT_FILE", "A PEM file with our certificate and its key, if NATS asks for one.", NULL,
      is_readable },
    { "LIFESTREAM_NATS_CREDS_FILE", "A NATS credentials file, in place of a password.", NULL, is_readable },
    { "LIFESTREAM_STREAM_REPLICAS", "Copies of the stream in a NATS cluster, when it is created.", "1",
      is_number, 1, 5 },
    { "DATABASE_URL", "A PostgreSQL database. Without it, `up` runs its own.", .secret = true },
    { "LIFESTREAM_READER_DATABASE_URL",
      "The same database as a role that only reads, which `up` gives to all but the materializer.",
      .secret = true },
    { "LIFESTREAM_READ_TIMEOUT", "Seconds that a statement which reads the database may take.", "10",
      is_number, 1, 3600 },

    { "LIFESTREAM_INDEX_DIR",
      "The folder of the search index. Under `up`, it is `index` in the data directory." },

    { "LIFESTREAM_FILES", "Where files are kept: a folder, or s3://BUCKET. `up` sets it to DATA/files.", NULL,
      is_store },
    { "AWS_ENDPOINT_URL", "The server of that bucket, if it is not Amazon's." },
    { "AWS_REGION", "The bucket's region.", "us-east-1" },
    { "AWS_ACCESS_KEY_ID", "The name of a key that may list, read, write and delete in it.", .secret = true },
    { "AWS_SECRET_ACCESS_KEY", "That key's secret.", .secret = true },
    { "AWS_SESSION_TOKEN", "That key's token, if it is a temporary one.", .secret = true },
    { "AWS_CA_BUNDLE", "A PEM file of the authority that signed that server's certificate." },

    { "LIFESTREAM_BACKUP_DIR", "A folder in which `up` keeps backups. Without it, none are taken." },
    { "LIFESTREAM_BACKUP_HOURS", "Hours between backups.", "24", is_number, 1, 8760 },
    { "LIFESTREAM_BACKUP_KEEP", "How many backups a folder keeps.", "7", is_number, 1, 10000 },

    { "LIFESTREAM_OWN_TAGS_ONLY", "Whether the enricher gives only tags that you have used yourself.", "off",
      is_switch },
    { "LIFESTREAM_LLM_URL", "An OpenAI-compatible API, ending in /v1. Without it, no model is used.", NULL,
      is_http_url },
    { "LIFESTREAM_LLM_MODEL", "The model that tags and summarises." },
    { "LIFESTREAM_LLM_KEY", "The API's key, if it needs one.", .secret = true },
    { "LIFESTREAM_LLM_CONCURRENCY", "Requests to the model at once.", "2", is_number, 1, 256 },
    { "LIFESTREAM_LLM_INPUT_TOKENS", "About how many tokens the model is sent for a page.", "2400", is_number,
      100, 1000000 },
    { "LIFESTREAM_LLM_TIMEOUT", "Seconds to wait for the model's answer.", "600", is_number, 1, 86400 },

    { "LIFESTREAM_MODEL_DIR", "Where the model for searching by meaning is. `up` sets it to DATA/model." },
    { "LIFESTREAM_EMBED_URL", "An OpenAI-compatible API, ending in /v1, that takes the place of that model.",
      NULL, is_http_url },
    { "LIFESTREAM_EMBED_MODEL", "The API's embedding model." },
    { "LIFESTREAM_EMBED_KEY", "The API's key, if it needs one.", .secret = true },

    { "LIFESTREAM_PICTURES", "Whether the pictures of articles are kept: on or off.", "on", is_switch },
    { "LIFESTREAM_FETCH_ALLOW", "Networks that may be fetched although not public, as comma-separated CIDRs.",
      NULL, is_networks },
    { "LIFESTREAM_FETCH_USER_AGENT", "The User-Agent that sites see.",
      "Mozilla/5.0 (compatible; lifestream/" LS_VERSION "; personal bookmark archive)" },
    { "LIFESTREAM_FETCH_CONCURRENCY", "Downloads at once, in each lane.", "256", is_number, 1, 4096 },
    { "LIFESTREAM_FETCH_HOST_CONCURRENCY", "Downloads at once from one host.", "2", is_number, 1, 4096 },
    { "LIFESTREAM_FETCH_HOST_GAP_MS", "Milliseconds between requests to one host.", "100", is_number, 0,
      3600000 },
    { "LIFESTREAM_FETCH_TIMEOUT", "Seconds for a download with its redirects, and again for reading it.",
      "30", is_number, 1, 3600 },
    { "LIFESTREAM_FETCH_RETRY_FIRST", "Seconds before a failed download is first tried again.", "30",
      is_number, 1, 86400 },
    { "LIFESTREAM_FETCH_RETRY_FOR", "Seconds after which a failing download is given up.", "86400", is_number,
      0, 31536000 },
    { "LIFESTREAM_FEED_INTERVAL", "Seconds between polls of a lively feed.", "1800", is_number, 1, 604800 },
    { "LIFESTREAM_CHECK_DAYS", "Days between checks of the library for dead links; 0 for none.", "0",
      is_number, 0, 3650 },
    { "LIFESTREAM_FETCH_CA_FILE", "A PEM file of authorities to trust in place of the system's.", NULL,
      is_readable },

    { "LIFESTREAM_HA_URL", "Home Assistant, whose sensors are then polled.", NULL, is_http_url },
    { "LIFESTREAM_HA_TOKEN", "A long-lived access token of Home Assistant.", .secret = true },
    { "LIFESTREAM_HA_SENSORS",
      "Comma-separated ENTITY[=QUANTITY][:LOCATION[:HUMIDITY[:BATTERY]]]; * is every temperature sensor.",
      "*", is_sensors },
    { "LIFESTREAM_HA_CA_FILE", "A PEM file of the authority that signed Home Assistant's certificate.", NULL,
      is_readable },
    { "LIFESTREAM_TODOIST_TOKEN", "An API token of Todoist, whose tasks are then polled.", .secret = true },
    { "LIFESTREAM_TODOIST_URL", "Todoist's API, without /api/v1.", "https://api.todoist.com", is_http_url },
    { "LIFESTREAM_CALENDARS", "Comma-separated addresses of iCalendar feeds, which are then polled.", NULL,
      is_calendars, .secret = true },
    { "LIFESTREAM_OWNTRACKS_KEY", "The encryption key that is set in OwnTracks, if any.", .secret = true },
    { "LIFESTREAM_POLL_INTERVAL", "Seconds between polls of Home Assistant, Todoist and calendars.", "60",
      is_number, 1, 86400 },
    { "LIFESTREAM_BACKFILL_DAYS", "Days of history that are read from a new sensor or account.", "30",
      is_number, 1, 3650 },
    { NULL },
};

static struct {
    char *value;
    char *origin;
} in_force[G_N_ELEMENTS(ls_settings)];

static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (*a != b[j - 1]);
            size_t inserted = MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = MIN(replaced, inserted);
        }
    }
    return row[length];
}

static const char *without_prefix(const char *name)
{
    return g_str_has_prefix(name, "LIFESTREAM_") ? name + strlen("LIFESTREAM_") : name;
}

static const char *nearest_name(const char *name)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    const char *nearest = NULL;
    size_t least = 5;
    for (const LsSetting *setting = ls_settings; setting->name; setting++) {
        size_t whole = edit_distance(upper, setting->name);
        size_t tail = edit_distance(without_prefix(upper), without_prefix(setting->name));
        size_t distance = MIN(whole, tail);
        if (distance < least && 2 * distance < strlen(without_prefix(upper))) {
            least = distance;
            nearest = setting->name;
        }
    }
    return nearest;
}

const LsSetting *ls_setting_find(const char *name, GError **error)
{
    for (const LsSetting *setting = ls_settings; setting->name; setting++) {
        const char *rest = g_str_has_prefix(name, setting->name) ? name + strlen(setting->name) : NULL;
        if (rest && (!*rest || (setting->secret && g_str_equal(rest, "_FILE"))))
            return setting;
    }
    const char *nearest = error ? nearest_name(name) : NULL;
    if (nearest)
        ls_fail(error, LS_ERROR_INVALID, "%s is not a setting; did you mean %s?", name, nearest);
    else
        ls_fail(error, LS_ERROR_INVALID, "%s is not a setting; `lifestream config` lists them", name);
    return NULL;
}

static bool set_value(const LsSetting *setting, const char *value, const char *origin, GError **error)
{
    for (const char *c = value; *c; c++)
        if (g_ascii_iscntrl(*c))
            return ls_fail(error, LS_ERROR_INVALID, "the value holds a control character");
    if (setting->check && !setting->check(setting, value, error))
        return false;
    in_force[setting - ls_settings].value = g_strdup(value);
    in_force[setting - ls_settings].origin = g_strdup(origin);
    return true;
}

static bool take_value(const LsSetting *setting, char **variables, const char *origin, GError **error)
{
    g_autofree char *file_name = g_strconcat(setting->name, "_FILE", NULL);
    const char *value = g_environ_getenv(variables, setting->name);
    const char *path = setting->secret ? g_environ_getenv(variables, file_name) : NULL;
    if (ls_is_empty(path))
        return ls_is_empty(value) || set_value(setting, value, origin, error);
    if (!ls_is_empty(value))
        return ls_fail(error, LS_ERROR_INVALID, "%s is set too; keep one of them", file_name);

    g_autofree char *content = NULL;
    if (!g_file_get_contents(path, &content, NULL, error))
        return false;
    return !*g_strstrip(content) || set_value(setting, content, path, error);
}

/* Gives a value from @variables to each setting that has none yet. */
static bool add_layer(char **variables, const char *origin, GError **error)
{
    for (const LsSetting *setting = ls_settings; setting->name; setting++) {
        if (!in_force[setting - ls_settings].value && !take_value(setting, variables, origin, error)) {
            g_prefix_error(error, "%s (%s): ", setting->name, origin);
            return false;
        }
    }
    return true;
}

static bool add_file(const char *data_dir, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(data_dir, name, NULL);
    g_auto(GStrv) variables = NULL;
    return ls_settings_file_read(path, &variables, error) && add_layer(variables, path, error);
}

bool ls_settings_load(GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(in_force); i++) {
        g_clear_pointer(&in_force[i].value, g_free);
        g_clear_pointer(&in_force[i].origin, g_free);
    }
    return add_layer(environ, "environment", error);
}

bool ls_settings_load_dir(const char *data_dir, GError **error)
{
    return ls_settings_load(error) && add_file(data_dir, "env", error) &&
           add_file(data_dir, "settings", error);
}

static size_t index_of(const char *name)
{
    for (size_t i = 0; ls_settings[i].name; i++)
        if (g_str_equal(ls_settings[i].name, name))
            return i;
    g_error("%s is not in the table of settings", name);
}

const char *ls_setting(const char *name)
{
    size_t i = index_of(name);
    return ls_text_or(in_force[i].value, ls_settings[i].fallback);
}

guint ls_setting_number(const char *name)
{
    return (guint)g_ascii_strtoull(ls_setting(name), NULL, 10);
}

const char *ls_setting_origin(const char *name)
{
    size_t i = index_of(name);
    return ls_text_or(in_force[i].origin, ls_settings[i].fallback ? "default" : NULL);
}
