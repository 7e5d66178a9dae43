apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  template:
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: nats}}}
      containers:
        - name: nats
          args: [--config, /etc/nats/cluster.conf]
          env: [{name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
          # In a cluster the whole check also fails for want of the other servers, which no restart mends.
          livenessProbe: {httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}}
