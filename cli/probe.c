/* lifestream probe: a container's health check, for images that have no other HTTP client. */
#include "cli/command.h"
#include "cli/up/port.h"
#include "common/config.h"
#include "common/error.h"
#include "common/http.h"

#define TIME_LIMIT_SECONDS 5L

int ls_verb_probe(int argc, char **argv)
{
    const LsArguments *arguments = ls_command_parse(argc, argv, NULL);
    const char *question = arguments->count > 0 ? arguments->words[0] : "ready";
    if (!g_str_equal(question, "ready") && !g_str_equal(question, "alive"))
        return ls_command_misuse("probe takes ready or alive");
    g_autoptr(GError) error = NULL;
    if (!ls_settings_load(&error))
        return ls_command_fail(error);
    if (!ls_setting("LIFESTREAM_ADMIN_LISTEN"))
        return ls_command_misuse("LIFESTREAM_ADMIN_LISTEN is not set");

    g_autofree char *server = ls_listen_url(ls_setting("LIFESTREAM_ADMIN_LISTEN"));
    g_autofree char *url = g_strconcat(server, g_str_equal(question, "ready") ? "/readyz" : "/healthz", NULL);
    g_autoptr(CURL) curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, TIME_LIMIT_SECONDS);
    CURLcode result = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (result != CURLE_OK) {
        ls_fail(&error, LS_ERROR_TRANSIENT, "%s: %s", url, curl_easy_strerror(result));
        return ls_command_fail(error);
    }
    return status == 200 ? LS_EXIT_OK : LS_EXIT_FAILED;
}
