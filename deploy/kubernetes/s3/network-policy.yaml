# A bucket on the public internet. One on your own network needs a rule with its address and port; keep it
# narrow, since the fetcher gets it too.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: files}
spec:
  podSelector: {matchExpressions: [{key: app, operator: In, values: [materializer, ingest, fetcher]}]}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 443}]
      to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: {cidr: "2000::/3"}
