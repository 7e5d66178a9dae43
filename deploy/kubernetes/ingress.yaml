# An example: give it your host, class and certificate. The controller must pass answers on unbuffered, for
# live updates, and take large bodies, for imports.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: lifestream, namespace: lifestream}
spec:
  ingressClassName: traefik
  tls: [{hosts: [links.example.org], secretName: lifestream-tls}]
  rules:
    - host: links.example.org
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: ingest, port: {name: http}}}}
