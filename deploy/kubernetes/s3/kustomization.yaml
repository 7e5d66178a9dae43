# Keeps files in the bucket that the Secret `files` names. To use it, add this to the kustomization.yaml that you apply:
#   components: [../s3]
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [network-policy.yaml]

patches:
  - target: {kind: Deployment, name: "materializer|ingest|fetcher"}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/envFrom/-, value: {secretRef: {name: files}}}
  # A file passes through here on its way to the bucket. Ingest has such a folder already.
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: fetcher}
      spec:
        template:
          spec:
            containers: [{name: service, volumeMounts: [{name: spool, mountPath: /tmp}]}]
            volumes: [{name: spool, emptyDir: {sizeLimit: 2Gi}}]
