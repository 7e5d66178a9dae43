apiVersion: v1
kind: Service
metadata: {name: nats}
spec:
  selector: {app: nats}
  ports: [{name: clients, port: 4222}]
---
apiVersion: v1
kind: Service
metadata: {name: nats-peers}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: nats}
  ports: [{name: routes, port: 6222}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  serviceName: nats-peers
  podManagementPolicy: Parallel # in a cluster, none is ready until two run
  selector: {matchLabels: {app: nats}}
  template:
    metadata: {labels: {app: nats}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: nats
          image: nats
          args: [--config, /etc/nats/nats.conf]
          env: [{name: GOMEMLIMIT, value: 768MiB}] # Go does not see the limit below
          ports:
            - {name: clients, containerPort: 4222}
            - {name: routes, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          # A large stream takes minutes to read after a crash.
          startupProbe: {httpGet: {path: /healthz, port: monitor}, periodSeconds: 5, failureThreshold: 360}
          readinessProbe: {httpGet: {path: "/healthz?js-server-only=true", port: monitor}, timeoutSeconds: 5}
          # After a full disk the server refuses writes until it restarts.
          livenessProbe: {httpGet: {path: /healthz, port: monitor}, timeoutSeconds: 5}
          resources: {requests: {cpu: 50m, memory: 192Mi}, limits: {memory: 1Gi}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/nats, readOnly: true}
            - {name: secrets, mountPath: /secrets/nats-server, readOnly: true}
      volumes:
        - {name: config, configMap: {name: nats-config}}
        - {name: secrets, secret: {secretName: nats-server}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
