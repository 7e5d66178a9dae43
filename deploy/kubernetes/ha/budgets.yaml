apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nats}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: nats}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: materializer}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: materializer}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: ingest}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: ingest}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: fetcher}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: fetcher}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: enricher}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: enricher}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: connector}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: connector}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: searcher}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: searcher}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: automator}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: automator}}}
