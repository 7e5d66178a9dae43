/* What the services measure, in Prometheus's text format. Any thread may call these. */
#pragma once

#include <glib.h>

/* The comments name each one's labels, in order. */
typedef enum {
    LS_METRIC_HTTP_REQUESTS, /* route, status */
    LS_METRIC_HTTP_SECONDS,  /* route */
    LS_METRIC_PUBLISHED,     /* lane, result */
    LS_METRIC_LAG,           /* consumer */
    LS_METRIC_MESSAGES,      /* lane */
    LS_METRIC_BATCH_SECONDS, /* lane */
    LS_METRIC_DEAD_LETTERS,
    LS_METRIC_RECONCILED,  /* action */
    LS_METRIC_JOBS,        /* agent, outcome */
    LS_METRIC_JOB_SECONDS, /* agent, lane */
    LS_METRIC_LLM_TOKENS,  /* kind */
    LS_METRIC_READY,
    LS_METRICS,
} LsMetric;

/* Adds to a counter, sets a gauge, or puts a value in a histogram. Labels that the metric lacks are NULL. */
void ls_measure(LsMetric metric, double value, const char *first_label, const char *second_label);

/* The seconds since @start, a monotonic time. */
double ls_seconds_since(gint64 start);

GString *ls_metrics_render(void);
