# The files that Compose mounts, for Kubernetes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - {name: nats-config, files: [nats.conf]}
  - {name: postgres-roles, files: [roles.sql, scrubbing.sql]}
