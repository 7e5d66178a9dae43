# Nothing passes but what a policy below allows, and DNS.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: default}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    # Within the namespace, it is the receiver's policy that decides.
    - to: [{podSelector: {}}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nats}
spec:
  podSelector: {matchLabels: {app: nats}}
  ingress:
    - from: [{podSelector: {matchExpressions: [{key: app, operator: NotIn, values: [backup, postgres]}]}}]
      ports: [{port: 4222}]
    - from: [{podSelector: {matchLabels: {app: nats}}}]
      ports: [{port: 6222}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres, labels: {app: postgres}}
spec:
  podSelector: {matchLabels: {app: postgres}}
  ingress:
    - from: [{podSelector: {matchExpressions: [{key: app, operator: NotIn, values: [backup, nats]}]}}]
      ports: [{port: 5432}]
---
# From anywhere, since ingress controllers differ, and a token guards it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: ingest}
spec:
  podSelector: {matchLabels: {app: ingest}}
  ingress:
    - ports: [{port: 8420}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: metrics}
spec:
  podSelector: {}
  ingress:
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
      ports: [{port: 9420}]
---
# The public internet only. A network in LIFESTREAM_FETCH_ALLOW needs an ipBlock here too.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: fetcher}
spec:
  podSelector: {matchLabels: {app: fetcher}}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: {cidr: "2000::/3"}
---
# The models and Home Assistant may be anywhere: on a node, on the LAN, or in another namespace. These three
# services call only the addresses in their settings.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: model-and-sources}
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [enricher, connector, searcher]}]}
  policyTypes: [Egress]
  egress: [{}]
---
# A webhook's receiver may be anywhere too. Only the owner's token can name one.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: webhooks}
spec:
  podSelector: {matchLabels: {app: automator}}
  policyTypes: [Egress]
  egress: [{}]
