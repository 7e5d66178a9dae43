# deploy/make-secrets deploy/kubernetes/base/secrets && kubectl apply -k deploy/kubernetes/base
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: lifestream
labels:
  - pairs: {app.kubernetes.io/part-of: lifestream}
    includeTemplates: true

images:
  - {name: lifestream, newName: localhost/lifestream, newTag: 0.2.0} # where you pushed it
  - {name: nats, newName: docker.io/library/nats, newTag: 2.15.3-alpine}
  - {name: postgres, newName: docker.io/library/postgres, newTag: "18.6"}

resources:
  - ../../servers
  - namespace.yaml
  - nats.yaml
  - postgres.yaml
  - services.yaml
  - backup.yaml
  - network-policies.yaml

patches:
  - {path: every-service.yaml, target: {kind: Deployment}}

configMapGenerator:
  - name: settings
    literals:
      - LIFESTREAM_LOG_FORMAT=json

secretGenerator:
  - {name: nats, files: [secrets/nats/url]}
  - {name: nats-server, files: [secrets/nats-server/clients.conf, secrets/nats-server/routes.conf]}
  - {name: owner, files: [secrets/owner/token]}
  - {name: postgres, files: [secrets/postgres/password]}
  - {name: reader, files: [secrets/reader/url, secrets/reader/password]}
  - {name: writer, files: [secrets/writer/url, secrets/writer/password]}
