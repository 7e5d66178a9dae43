/* The handler of the task in tasks.c. It fails once for each todo, and makes two more todos of its first. */
#include "agent/agent.h"
#include "subjects/todo/events.h"
#include "subjects/todo/todo.h"

static void add_step(LsJob *job, const char *name)
{
    Ls__ItemCompleted step = LS__ITEM_COMPLETED__INIT;
    step.external_id = step.title = (char *)name;
    g_assert_true(ls_job_emit(job, &ls_item_completed, NULL, name, &step.base, NULL));
}

static void remind(LsJob *job)
{
    const LsWork *work = ls_job_work(job);
    if (work->round == 0 && work->attempts == 0) {
        ls_job_defer(job, 0, "not yet");
        return;
    }
    add_step(job, "first");
    add_step(job, "second");
    g_autofree char *title = g_strconcat(((const LsTodo *)ls_job_state(job))->title, "!", NULL);
    Ls__ItemChanged louder = LS__ITEM_CHANGED__INIT;
    louder.title = title;
    ls_job_finish(job, "reminded", &louder.base);
}

static bool start(LsService *service, GError **error)
{
    ls_agent_start(service, &(LsAgentSpec){ .task = "remind", .concurrency = 2, .handle = remind });
    return true;
}

int main(int argc, char **argv)
{
    return ls_service_main(&(LsServiceSpec){ .name = "reminder", .summary = "", .start = start }, argc, argv);
}
