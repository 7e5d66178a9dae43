/* Settings: environment variables, each declared once in a table with its default and its check. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/socket.h>

/* Reads the environment, and the files that NAME_FILE variables point to, and checks every value. An empty
 * value counts as none. Call it before any thread starts. */
bool ls_settings_load(GError **error);

/* The same for the `lifestream` command: what the environment leaves open comes from @data_dir/env, which a
 * running `up` keeps there, and then from @data_dir/settings. Neither has to exist. */
bool ls_settings_load_dir(const char *data_dir, GError **error);

/* The value in force, or NULL if there is none and no default. @name must be in the table. */
const char *ls_setting(const char *name);
guint ls_setting_number(const char *name);

static inline bool ls_setting_is_on(const char *name)
{
    return g_str_equal(ls_setting(name), "on");
}

/* "environment", a file's path or "default"; NULL if the setting has no value. */
const char *ls_setting_origin(const char *name);

typedef struct LsSetting LsSetting;
struct LsSetting {
    const char *name;
    const char *help;
    const char *fallback;
    /* Optional. */
    bool (*check)(const LsSetting *setting, const char *value, GError **error);
    guint min, max; /* of a number */
    bool secret;    /* never shown, and also read from the file that NAME_FILE names */
};

/* The table, ended by a row without a name. */
extern const LsSetting ls_settings[];

/* The row for @name or for a secret's NAME_FILE. The error suggests the name that was probably meant. */
const LsSetting *ls_setting_find(const char *name, GError **error);

/* Reads HOST:PORT, where HOST is an IPv4 address, an IPv6 address in brackets, or localhost. */
bool ls_listen_parse(const char *text, struct sockaddr_storage *address, GError **error);
