# Three NATS servers, two or more of each service, and a database of your own, whose URLs go in
# ../base/secrets/writer/url and ../base/secrets/reader/url.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lifestream
resources: [../base, budgets.yaml, database-policy.yaml]

replicas:
  - {name: nats, count: 3}
  - {name: materializer, count: 2}
  - {name: ingest, count: 2}
  - {name: fetcher, count: 2}
  - {name: enricher, count: 2}
  - {name: connector, count: 2}
  - {name: searcher, count: 2}
  - {name: automator, count: 2}

configMapGenerator:
  - {name: settings, behavior: merge, literals: [LIFESTREAM_STREAM_REPLICAS=3]}
  - {name: nats-config, behavior: merge, files: [cluster.conf]}

patches:
  - {path: nats.yaml}
  - {path: spread.yaml, target: {kind: Deployment}}
  - target: {labelSelector: app=postgres}
    patch: "{$patch: delete, apiVersion: v1, kind: any, metadata: {name: any}}"
  - patch: "{$patch: delete, apiVersion: v1, kind: Secret, metadata: {name: postgres}}"
  - patch: "{$patch: delete, apiVersion: v1, kind: ConfigMap, metadata: {name: postgres-roles}}"
