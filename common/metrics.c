#include "common/metrics.h"

typedef enum {
    COUNTER,
    GAUGE,
    HISTOGRAM
} Kind;

static const struct {
    const char *name;
    Kind kind;
    const char *labels[2];
    const char *help;
} metrics[LS_METRICS] = {
    [LS_METRIC_HTTP_REQUESTS] = { "http_requests_total",
                                  COUNTER,
                                  { "route", "status" },
                                  "Requests answered." },
    [LS_METRIC_HTTP_SECONDS] = { "http_request_seconds",
                                 HISTOGRAM,
                                 { "route" },
                                 "From a request's headers to its answer." },
    [LS_METRIC_PUBLISHED] = { "published_total",
                              COUNTER,
                              { "lane", "result" },
                              "Events sent to the stream." },
    [LS_METRIC_LAG] = { "consumer_lag",
                        GAUGE,
                        { "consumer" },
                        "Messages that a lane's consumer has not acknowledged." },
    [LS_METRIC_MESSAGES] = { "messages_stored_total",
                             COUNTER,
                             { "lane" },
                             "Messages that the materializer has dealt with." },
    [LS_METRIC_BATCH_SECONDS] = { "batch_seconds", HISTOGRAM, { "lane" }, "Storing one batch." },
    [LS_METRIC_DEAD_LETTERS] = { "dead_letters_total",
                                 COUNTER,
                                 { NULL },
                                 "Messages that could not be applied." },
    [LS_METRIC_RECONCILED] = { "reconciled_total",
                               COUNTER,
                               { "action" },
                               "Events moved or erased to make the two copies agree." },
    [LS_METRIC_JOBS] = { "jobs_total", COUNTER, { "agent", "outcome" }, "Jobs that ended in an event." },
    [LS_METRIC_JOB_SECONDS] = { "job_seconds",
                                HISTOGRAM,
                                { "agent", "lane" },
                                "From a job's claim to its result." },
    [LS_METRIC_LLM_TOKENS] = { "llm_tokens_total", COUNTER, { "kind" }, "Tokens that the model reported." },
    [LS_METRIC_READY] = { "ready", GAUGE, { NULL }, "1 if the service can reach what it depends on." },
};

static const char *const kind_names[] = { "counter", "gauge", "histogram" };
static const double bounds[] = {
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600
};

typedef struct {
    double value;
    guint64 count;
    guint64 buckets[G_N_ELEMENTS(bounds)];
} Series;

static GMutex lock;
static GHashTable *series[LS_METRICS]; /* the labels, as they are written, to their Series */

/* Label values are our own words and route patterns, so none needs escaping. */
static void write_labels(char *out, size_t size, LsMetric metric, const char *const values[2])
{
    *out = '\0';
    for (int i = 0; i < 2 && metrics[metric].labels[i]; i++) {
        const char *const parts[] = { i > 0 ? "," : "", metrics[metric].labels[i], "=\"", values[i], "\"" };
        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
            g_strlcat(out, parts[part], size);
    }
}

void ls_measure(LsMetric metric, double value, const char *first_label, const char *second_label)
{
    char labels[256];
    write_labels(labels, sizeof labels, metric, (const char *const[]){ first_label, second_label });

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!series[metric])
        series[metric] = g_hash_table_new(g_str_hash, g_str_equal);
    Series *found = g_hash_table_lookup(series[metric], labels);
    if (!found) {
        found = g_new0(Series, 1);
        g_hash_table_insert(series[metric], g_strdup(labels), found);
    }
    found->value = metrics[metric].kind == GAUGE ? value : found->value + value;
    found->count++;
    for (size_t i = 0; metrics[metric].kind == HISTOGRAM && i < G_N_ELEMENTS(bounds); i++)
        found->buckets[i] += value <= bounds[i];
}

double ls_seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static void render_histogram(GString *out, const char *name, const char *labels, const Series *one)
{
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++)
        g_string_append_printf(out, "lifestream_%s_bucket{%s,le=\"%g\"} %" G_GUINT64_FORMAT "\n", name,
                               labels, bounds[i], one->buckets[i]);
    g_string_append_printf(out, "lifestream_%s_bucket{%s,le=\"+Inf\"} %" G_GUINT64_FORMAT "\n", name, labels,
                           one->count);
    g_string_append_printf(out, "lifestream_%s_sum{%s} %.15g\n", name, labels, one->value);
    g_string_append_printf(out, "lifestream_%s_count{%s} %" G_GUINT64_FORMAT "\n", name, labels, one->count);
}

GString *ls_metrics_render(void)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (LsMetric metric = 0; metric < LS_METRICS; metric++) {
        if (!series[metric])
            continue;
        const char *name = metrics[metric].name;
        g_string_append_printf(out, "# HELP lifestream_%s %s\n# TYPE lifestream_%s %s\n", name,
                               metrics[metric].help, name, kind_names[metrics[metric].kind]);
        GHashTableIter each;
        const char *labels;
        const Series *one;
        g_hash_table_iter_init(&each, series[metric]);
        while (g_hash_table_iter_next(&each, (void **)&labels, (void **)&one)) {
            if (metrics[metric].kind == HISTOGRAM)
                render_histogram(out, name, labels, one);
            else
                g_string_append_printf(out, *labels ? "lifestream_%s{%s} %.15g\n" : "lifestream_%s%s %.15g\n",
                                       name, labels, one->value);
        }
    }
    return out;
}
