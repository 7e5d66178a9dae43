# Narrow this to your database's address with `to`.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: database}
spec:
  podSelector: {matchExpressions: [{key: app, operator: NotIn, values: [backup, nats]}]}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 5432}]
