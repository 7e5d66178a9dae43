/* lifestream-materializer: the only writer of PostgreSQL. Puts every event in the ledger, and folds the
 * state of the subjects that it touches. */
#include "services/materializer/rebuild.h"
#include "services/materializer/stall.h"
#include "services/materializer/upkeep.h"
#include "services/materializer/writer.h"

static bool start(LsService *service, GError **error)
{
    ls_writer_start(service);
    ls_upkeep_start(service);
    ls_stall_watch(ls_service_stream(service));
    ls_rebuild_serve(ls_service_stream(service));
    return true;
}

int main(int argc, char **argv)
{
    const LsServiceSpec spec = {
        .name = "materializer",
        .summary = "Writes the events on the stream to the ledger and the state tables in PostgreSQL.",
        .start = start,
        .ready = ls_writer_is_ready,
    };
    return ls_service_main(&spec, argc, argv);
}
