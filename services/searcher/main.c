/* lifestream-searcher: keeps the search index in a folder of its own, and answers searches over NATS.
 * It reads the database, and writes only events. */
#include "common/config.h"
#include "common/error.h"
#include "meaning/embedder.h"
#include "services/searcher/server.h"

#include <sys/stat.h>

static bool start(LsService *service, GError **error)
{
    if (!ls_setting("LIFESTREAM_INDEX_DIR"))
        return ls_fail(error, LS_ERROR_INVALID, "LIFESTREAM_INDEX_DIR is not set");
    umask(0077);
    ls_searcher_start(service);
    return true;
}

int main(int argc, char **argv)
{
    const LsServiceSpec spec = {
        .name = "searcher",
        .summary = "Keeps the search index, and answers searches.",
        .start = start,
        .ready = ls_searcher_is_ready,
        .report = ls_searcher_report,
        .check = ls_embedder_check,
    };
    return ls_service_main(&spec, argc, argv);
}
