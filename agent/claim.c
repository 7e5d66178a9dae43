/* Taking due work from PostgreSQL, within the agent's limits, and giving it back. */
#include "agent/internal.h"
#include "common/ledger.h"
#include "common/loop.h"

/* Small enough that a handler which works on the spot leaves the main loop responsive. */
#define CLAIM_BATCH 32
/* A claim costs much the same for one job as for many, and bulk work can wait to be claimed by the handful.
 */
#define BULK_CLAIM_GAP_MS 40
#define BACKLOG_CLAIM_GAP_MS 10
/* For a while after a live job, bulk ones start so slowly that they leave it the processors. */
#define YIELDING_TIME (2 * G_TIME_SPAN_SECOND)
#define YIELDING_CLAIM_BATCH 3
#define YIELDING_CLAIM_GAP_MS 50
#define POLL_MS 1000

static bool is_yielding(const LsAgentLane *lane)
{
    return lane->lane == LS_LANE_BULK && g_get_monotonic_time() < lane->agent->yields_until;
}

static void count_in_queue(LsJob *job, int change)
{
    if (job->left_queue)
        return;
    LsAgentLane *lane = job->lane;
    int *count = g_hash_table_lookup(lane->running_by_queue, job->queue);
    if (!count) {
        count = g_new0(int, 1);
        g_hash_table_insert(lane->running_by_queue, g_strdup(job->queue), count);
    }
    *count += change;
    if (*count == 0)
        g_hash_table_remove(lane->running_by_queue, job->queue);
}

static void count_job(LsJob *job, int change)
{
    job->lane->running += (guint)change;
    count_in_queue(job, change);
}

void ls_job_leave_queue(LsJob *job)
{
    count_in_queue(job, -1);
    job->left_queue = true;
    ls_agent_wake_lane(job->lane);
}

static void release(LsAgent *agent, const char *subject_id)
{
    g_ptr_array_add(agent->released, g_strdup(subject_id));
}

static void unlock_released(LsAgent *agent)
{
    if (agent->released->len == 0)
        return;
    g_autofree char *ids = ls_db_list(agent->released);
    g_ptr_array_set_size(agent->released, 0);
    /* If this fails the connection is gone, and the locks with it. */
    ls_db_do(agent->db, "agent/sql/release-work", LS_PARAMS(agent->task->name, ids), NULL);
}

void ls_agent_drop_job(LsJob *job)
{
    LsAgent *agent = job->lane->agent;
    count_job(job, -1);
    g_hash_table_remove(agent->claimed, job->work.cause->subject_id);
    release(agent, job->work.cause->subject_id);
    /* The subject may have new work by now, in either lane. Live work would have been looked for meanwhile.
     */
    if (job->lane->lane == LS_LANE_LIVE || agent->lanes[LS_LANE_LIVE].last_claim >= job->claimed_at)
        ls_agent_wake(agent);
    else
        ls_agent_wake_lane(job->lane);

    agent->kind->free(job->state);
    g_ptr_array_unref(job->events);
    g_ptr_array_unref(job->effects);
    ls_event_unref(job->result);
    g_free(job->queue);
    g_free(job);
}

void ls_job_rest_queue(LsJob *job, GTimeSpan delay)
{
    gint64 until = g_get_monotonic_time() + delay;
    GHashTable *resting = job->lane->agent->resting;
    const gint64 *already = g_hash_table_lookup(resting, job->queue);
    if (!already || *already < until)
        g_hash_table_insert(resting, g_strdup(job->queue), g_memdup2(&until, sizeof until));
}

/* Lists the queues that have jobs or are resting, the resting ones first and as if they were full. */
static void list_busy_queues(LsAgentLane *lane, GPtrArray *names, GPtrArray *counts)
{
    GHashTableIter each;
    void *name;
    void *value;
    gint64 now = g_get_monotonic_time();
    for (g_hash_table_iter_init(&each, lane->agent->resting); g_hash_table_iter_next(&each, &name, &value);) {
        if (*(gint64 *)value <= now) {
            g_hash_table_iter_remove(&each);
            continue;
        }
        g_ptr_array_add(names, name);
        g_ptr_array_add(counts, g_strdup(ls_db_number(G_MAXINT).text));
    }
    for (g_hash_table_iter_init(&each, lane->running_by_queue);
         g_hash_table_iter_next(&each, &name, &value);) {
        g_ptr_array_add(names, name);
        g_ptr_array_add(counts, g_strdup(ls_db_number(*(int *)value).text));
    }
}

static PGresult *lock_due_work(LsAgentLane *lane, guint wanted, GError **error)
{
    const LsAgentSpec *spec = &lane->agent->spec;
    g_autoptr(GPtrArray) queues = g_ptr_array_new();
    g_autoptr(GPtrArray) counts = g_ptr_array_new_with_free_func(g_free);
    list_busy_queues(lane, queues, counts);
    guint held_count;
    g_autofree const char **held =
        (const char **)g_hash_table_get_keys_as_array(lane->agent->claimed, &held_count);

    g_autofree char *held_array = ls_db_array(held, held_count);
    g_autofree char *queue_array = ls_db_list(queues);
    g_autofree char *count_array = ls_db_list(counts);
    guint per_queue = spec->queue_concurrency > 0 ? spec->queue_concurrency : spec->concurrency;
    return ls_db_run(lane->agent->db, "agent/sql/claim-work",
                     LS_PARAMS(lane->agent->task->name, ls_lane_name(lane->lane), lane->next_queue,
                               held_array, ls_db_number(per_queue).text, queue_array, count_array,
                               ls_db_number(wanted).text),
                     error);
}

/* The row was read before the lock was taken, so another copy may have just finished the work. The events
 * are read after it, and have the last word. */
static void start_job(LsAgentLane *lane, const char *subject_id, const char *queue, GPtrArray *history,
                      gint64 now)
{
    LsAgent *agent = lane->agent;
    if (!history) {
        release(agent, subject_id);
        return;
    }
    ls_events_sort(history);
    void *state = agent->kind->fold(history, NULL);
    LsWork work = ls_task_work(agent->task, state, history);
    if (!ls_work_is_due(&work, now)) {
        agent->kind->free(state);
        release(agent, subject_id);
        return;
    }
    LsJob *job = g_new(LsJob, 1);
    *job = (LsJob){ .lane = lane,
                    .events = g_ptr_array_ref(history),
                    .state = state,
                    .work = work,
                    .effects = ls_events_new(),
                    .queue = g_strdup(queue),
                    .claimed_at = g_get_monotonic_time(),
                    .claimed_on = now };
    if (lane->lane == LS_LANE_LIVE)
        agent->yields_until = job->claimed_at + YIELDING_TIME;
    count_job(job, 1);
    g_hash_table_add(agent->claimed, (char *)job->work.cause->subject_id);
    agent->spec.handle(job);
}

static GHashTable *read_histories(LsAgent *agent, const GPtrArray *ids, GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, (char *)agent->task->subject);
    return agent->task->reads_long_fields ? ls_ledger_histories(agent->db, ids, subjects, LS_TIME_NONE, error)
                                          : ls_ledger_abridged_histories(agent->db, ids, subjects, error);
}

static bool claim(LsAgentLane *lane, guint wanted, GError **error)
{
    g_autoptr(PGresult) locked = lock_due_work(lane, wanted, error);
    if (!locked)
        return false;
    int count = PQntuples(locked);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (int row = 0; row < count; row++)
        g_ptr_array_add(ids, (char *)ls_db_text(locked, row, 0));
    g_autoptr(GHashTable) histories = read_histories(lane->agent, ids, error);
    guint running_before = lane->running;
    for (int row = 0; row < count; row++)
        start_job(lane, ids->pdata[row], ls_db_text(locked, row, 1),
                  histories ? g_hash_table_lookup(histories, ids->pdata[row]) : NULL,
                  ls_db_time(locked, row, 2));
    unlock_released(lane->agent);

    bool more_ahead = lane->more_ahead = (guint)count == wanted;
    if ((more_ahead && lane->running > running_before) || (!more_ahead && *lane->next_queue))
        ls_agent_wake_lane(lane);
    g_free(lane->next_queue);
    lane->next_queue = g_strdup(more_ahead ? ls_db_text(locked, count - 1, 1) : "");
    return histories != NULL;
}

static void take_turn(void *data)
{
    LsAgentLane *lane = data;
    LsAgent *agent = lane->agent;
    unlock_released(agent);
    /* Room that both lanes draw on goes to live work first. */
    if (lane->lane == LS_LANE_BULK && agent->spec.room)
        take_turn(&agent->lanes[LS_LANE_LIVE]);
    lane->claim_scheduled = false;
    lane->last_claim = g_get_monotonic_time();

    guint wanted =
        MIN(agent->spec.concurrency - lane->running, is_yielding(lane) ? YIELDING_CLAIM_BATCH : CLAIM_BATCH);
    if (agent->spec.room) {
        guint room = agent->spec.room();
        wanted = MIN(wanted, room);
    }
    if (wanted == 0 || ls_service_stopping(agent->service))
        return;
    g_autoptr(GError) error = NULL;
    claim(lane, wanted, &error);
    ls_trouble_report(&agent->trouble, "looking for work", error);
}

static gint64 gap_ms(const LsAgentLane *lane)
{
    if (lane->lane == LS_LANE_LIVE)
        return 0;
    if (is_yielding(lane))
        return YIELDING_CLAIM_GAP_MS;
    return lane->more_ahead ? BACKLOG_CLAIM_GAP_MS : BULK_CLAIM_GAP_MS;
}

void ls_agent_wake_lane(LsAgentLane *lane)
{
    if (lane->claim_scheduled)
        return;
    lane->claim_scheduled = true;
    gint64 idle_ms = (g_get_monotonic_time() - lane->last_claim) / G_TIME_SPAN_MILLISECOND;
    ls_loop_later((guint)MAX(gap_ms(lane) - idle_ms, 0), take_turn, lane);
}

void ls_agent_wake(LsAgent *agent)
{
    for (LsLane lane = 0; lane < LS_LANES; lane++)
        ls_agent_wake_lane(&agent->lanes[lane]);
}

/* Finds retries that have come due, redo requests, and what a copy that died had claimed. */
static gboolean poll_for_work(void *agent)
{
    ls_agent_wake(agent);
    return G_SOURCE_CONTINUE;
}

LsDb *ls_agent_db(void)
{
    static LsDb *db;
    if (!db)
        db = ls_db_new(LS_DB_READ_ONLY);
    return db;
}

LsAgent *ls_agent_start(LsService *service, const LsAgentSpec *spec)
{
    LsAgent *agent = g_new0(LsAgent, 1);
    agent->spec = *spec;
    agent->task = ls_task_find(spec->task);
    agent->kind = ls_kind_find(agent->task->subject);
    agent->service = service;
    agent->watch = ls_service_watch(service);
    agent->db = ls_agent_db();
    agent->claimed = g_hash_table_new(g_str_hash, g_str_equal);
    agent->released = g_ptr_array_new_with_free_func(g_free);
    agent->resting = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (LsLane lane = 0; lane < LS_LANES; lane++) {
        agent->lanes[lane] = (LsAgentLane){
            .agent = agent,
            .lane = lane,
            .running_by_queue = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
            .next_queue = g_strdup(""),
        };
        ls_agent_listen(&agent->lanes[lane]);
    }
    g_timeout_add(POLL_MS, poll_for_work, agent);
    return agent;
}
