#include "cli/up/settings.h"

#include "cli/command.h"
#include "cli/print.h"
#include "cli/up/data-dir.h"
#include "common/config.h"
#include "common/text.h"

#include <stdio.h>

bool ls_settings_write_template(const char *dir, GError **error)
{
    g_autofree char *path = g_build_filename(dir, "settings", NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return true;
    g_autoptr(GString) text =
        g_string_new("# lifestream's settings. To change one, remove the # before its name, give the value\n"
                     "# and restart `lifestream up`. The environment overrides this file.\n");
    for (const LsSetting *setting = ls_settings; setting->name; setting++)
        g_string_append_printf(text, "\n# %s\n#%s=%s\n", setting->help, setting->name,
                               ls_text_or(setting->fallback, ""));
    return ls_data_write(dir, "settings", text->str, error);
}

void ls_settings_warn_of_strays(void)
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        g_autoptr(GError) error = NULL;
        if (g_regex_match_simple("^LIFESTREAM_(?!DATA$|TEST_)", *name, G_REGEX_RAW, 0) &&
            !ls_setting_find(*name, &error))
            g_printerr("lifestream: ignored in the environment: %s\n", error->message);
    }
}

static char *shown_value(const LsSetting *setting)
{
    const char *value = ls_setting(setting->name);
    if (!value || setting->secret)
        return g_strdup(value ? "(hidden)" : NULL);
    g_autoptr(GUri) uri = g_uri_parse(value, G_URI_FLAGS_ENCODED, NULL);
    return uri && g_uri_get_userinfo(uri) ? g_uri_to_string_partial(uri, G_URI_HIDE_USERINFO)
                                          : ls_text_printable(value);
}

static void print_setting(const LsSetting *setting, bool json)
{
    g_autofree char *value = shown_value(setting);
    g_autofree char *origin = value ? ls_text_printable(ls_setting_origin(setting->name)) : NULL;
    if (json) {
        g_autoptr(json_t) line =
            json_pack("{s:s, s:s?, s:s?, s:b, s:s}", "name", setting->name, "value", value, "origin", origin,
                      "secret", setting->secret, "help", setting->help);
        ls_print_json(line);
    } else if (value) {
        printf("%-34s %-24s [%s]\n", setting->name, value, origin);
    } else {
        printf("%-34s -\n", setting->name);
    }
}

int ls_verb_config(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    g_autoptr(GError) error = NULL;
    if (!ls_settings_load_dir(arguments->data_dir, &error)) {
        ls_command_fail(error);
        return LS_EXIT_USAGE;
    }
    ls_settings_warn_of_strays();
    for (const LsSetting *setting = ls_settings; setting->name; setting++)
        print_setting(setting, arguments->json);
    return LS_EXIT_OK;
}
