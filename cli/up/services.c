#include "cli/up/services.h"

#include "common/config.h"
#include "common/error.h"
#include "common/text.h"

LsRank ls_service_rank(const LsServiceProgram *service)
{
    return service->writes_database ? LS_RANK_WRITER : LS_RANK_PRODUCER;
}

bool ls_service_is_wanted(const LsServiceProgram *service)
{
    for (const char *const *name = service->wanted_by; *name; name++)
        if (ls_setting(*name))
            return true;
    return !service->wanted_by[0];
}

char *ls_service_path(const LsServiceProgram *service, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *path = g_strdup_printf("%s/lifestream-%s", folder, service->name);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&path);
    ls_fail(error, LS_ERROR_NOT_FOUND, "%s is missing; build or install all the programs together", path);
    return NULL;
}

static const struct {
    const char *setting;
    const char *name;
} folders[] = { { "LIFESTREAM_INDEX_DIR", "index" },
                { "LIFESTREAM_MODEL_DIR", "model" },
                { "LIFESTREAM_FILES", "files" } };

char *ls_service_folder(const char *setting, const char *data_dir)
{
    size_t i = 0;
    while (!g_str_equal(folders[i].setting, setting))
        i++;
    if (g_str_has_prefix(ls_text_or(ls_setting(setting), ""), "s3://"))
        return g_strdup(ls_setting(setting));
    g_autofree char *usual = g_build_filename(data_dir, folders[i].name, NULL);
    return g_canonicalize_filename(ls_text_or(ls_setting(setting), usual), NULL);
}

static bool may_know(const LsServiceProgram *service, const LsSetting *setting)
{
    const char *const needed[] = { "NATS_URL", "DATABASE_URL", NULL };
    return !setting->secret || g_strv_contains(needed, setting->name) ||
           g_strv_contains(service->secrets, setting->name) ||
           (service->uses_files && g_str_has_prefix(setting->name, "AWS_"));
}

/* libpq's own variables, such as PGSSLMODE, describe some other server than the private one. */
static char **inherited_environment(bool with_libpq)
{
    g_auto(GStrv) names = g_listenv();
    char **environment = g_get_environ();
    for (char **name = names; *name; name++)
        if (ls_setting_find(*name, NULL) || (!with_libpq && g_str_has_prefix(*name, "PG")))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

char **ls_service_environment(const LsServiceProgram *service, const char *data_dir, char **overrides)
{
    char **environment = inherited_environment(!g_environ_getenv(overrides, "DATABASE_URL"));
    for (const LsSetting *setting = ls_settings; setting->name; setting++) {
        const char *value = ls_text_or(g_environ_getenv(overrides, setting->name), ls_setting(setting->name));
        if (value && may_know(service, setting))
            environment = g_environ_setenv(environment, setting->name, value, true);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = ls_service_folder(folders[i].setting, data_dir);
        environment = g_environ_setenv(environment, folders[i].setting, folder, true);
    }
    const char *reader_url =
        ls_text_or(g_environ_getenv(overrides, LS_READER_URL), ls_setting(LS_READER_URL));
    if (reader_url && !service->writes_database)
        environment = g_environ_setenv(environment, "DATABASE_URL", reader_url, true);
    return environment;
}
