# Example rules for Prometheus. They expect every service's admin port in one job named lifestream.
groups:
  - name: lifestream
    rules:
      - alert: LifestreamServiceDown
        expr: up{job="lifestream"} == 0 or absent(up{job="lifestream"})
        for: 5m
        annotations: {summary: "{{ $labels.instance }} does not answer."}
      - alert: LifestreamNotReady
        expr: lifestream_ready == 0
        for: 5m
        annotations: {summary: "{{ $labels.instance }} lacks NATS or PostgreSQL; its /readyz says which."}
      - alert: LifestreamLiveLaneBehind
        expr: max by (consumer) (lifestream_consumer_lag{consumer=~".*-live"}) > 100
        for: 10m
        annotations: {summary: "New saves wait for {{ $labels.consumer }}."}
      - alert: LifestreamBulkLaneStuck
        expr: |
          max(min_over_time(lifestream_consumer_lag{consumer="materializer-bulk"}[15m])) > 0
          unless sum(rate(lifestream_messages_stored_total[15m])) > 0
        annotations: {summary: "An import waits, and the materializer stores nothing."}
      - alert: LifestreamSearchBehind
        expr: min_over_time(lifestream_consumer_lag{consumer="searcher"}[15m]) > 0
        for: 15m
        annotations: {summary: "The search index of {{ $labels.instance }} lags the ledger; `lifestream status` says why."}
      - alert: LifestreamEmbeddingFails
        expr: |
          sum(increase(lifestream_jobs_total{agent="searcher", outcome="failed"}[30m])) > 0
          unless sum(increase(lifestream_jobs_total{agent="searcher", outcome="embedded"}[30m])) > 0
        for: 1h
        annotations: {summary: "New links are found by their words only; `lifestream status` says why."}
      - alert: LifestreamServerErrors
        expr: |
          sum(rate(lifestream_http_requests_total{status=~"5.."}[10m]))
          / sum(rate(lifestream_http_requests_total[10m])) > 0.05
        for: 10m
        annotations: {summary: More than one request in twenty fails.}
      # A counter appears with its first count, which increase() does not see.
      - alert: LifestreamDeadLetters
        expr: |
          increase(lifestream_dead_letters_total[1h]) > 0
          or (lifestream_dead_letters_total > 0 unless lifestream_dead_letters_total offset 1h)
        annotations: {summary: A message could not be applied. The table dead_letters has it and the reason.}
      - alert: LifestreamModelSpending
        expr: sum(increase(lifestream_llm_tokens_total[1d])) > 5000000
        annotations: {summary: "The model took over five million tokens in a day. `lifestream pause model` holds bulk work."}
