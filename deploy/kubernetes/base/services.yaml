# every-service.yaml completes each Deployment. The Secrets `enricher`, `connector` and `searcher` are yours to make.
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: materializer}
spec:
  selector: {matchLabels: {app: materializer}}
  template:
    metadata: {labels: {app: materializer}}
    spec:
      containers:
        - name: service
          command: [lifestream-materializer]
          envFrom: [{configMapRef: {name: settings}}]
          resources: {requests: {cpu: 50m, memory: 64Mi}, limits: {memory: 1Gi}}
      volumes:
        - {name: database, secret: {secretName: writer}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ingest}
spec:
  selector: {matchLabels: {app: ingest}}
  template:
    metadata: {labels: {app: ingest}}
    spec:
      containers:
        - name: service
          command: [lifestream-ingest]
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: ingest, optional: true}}]
          resources: {requests: {cpu: 50m, memory: 64Mi}, limits: {memory: 1Gi}}
          env: [{name: LIFESTREAM_TOKEN_FILE, value: /secrets/owner/token}]
          ports: [{name: http, containerPort: 8420}]
          # Requests keep coming until the proxies have heard that this pod is going.
          lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
          volumeMounts:
            - {name: owner, mountPath: /secrets/owner, readOnly: true}
            - {name: uploads, mountPath: /tmp}
      volumes:
        - {name: database, secret: {secretName: reader}}
        - {name: owner, secret: {secretName: owner}}
        - {name: uploads, emptyDir: {sizeLimit: 8Gi}}
---
apiVersion: v1
kind: Service
metadata: {name: ingest}
spec:
  selector: {app: ingest}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: fetcher}
spec:
  selector: {matchLabels: {app: fetcher}}
  template:
    metadata: {labels: {app: fetcher}}
    spec:
      containers:
        - name: service
          command: [lifestream-fetcher]
          envFrom: [{configMapRef: {name: settings}}]
          resources: {requests: {cpu: 50m, memory: 128Mi}, limits: {memory: 2Gi}}
      volumes:
        - {name: database, secret: {secretName: reader}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: enricher}
spec:
  selector: {matchLabels: {app: enricher}}
  template:
    metadata: {labels: {app: enricher}}
    spec:
      containers:
        - name: service
          command: [lifestream-enricher]
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: enricher, optional: true}}]
          resources: {requests: {cpu: 20m, memory: 128Mi}, limits: {memory: 1Gi}}
      volumes:
        - {name: database, secret: {secretName: reader}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: connector}
spec:
  selector: {matchLabels: {app: connector}}
  template:
    metadata: {labels: {app: connector}}
    spec:
      containers:
        - name: service
          command: [lifestream-connector]
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: connector, optional: true}}]
          resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {memory: 256Mi}}
      volumes:
        - {name: database, secret: {secretName: reader}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: searcher}
spec:
  selector: {matchLabels: {app: searcher}}
  template:
    metadata: {labels: {app: searcher}}
    spec:
      containers:
        - name: service
          command: [lifestream-searcher]
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: searcher, optional: true}}]
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 2Gi}}
          volumeMounts:
            - {name: index, mountPath: /index}
      volumes:
        - {name: database, secret: {secretName: reader}}
        # Each new pod makes its own from the ledger. A claim that outlived its pod would keep what is forgotten later.
        - {name: index, emptyDir: {}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: automator}
spec:
  selector: {matchLabels: {app: automator}}
  template:
    metadata: {labels: {app: automator}}
    spec:
      containers:
        - name: service
          command: [lifestream-automator]
          envFrom: [{configMapRef: {name: settings}}]
          resources: {requests: {cpu: 10m, memory: 32Mi}, limits: {memory: 1Gi}}
      volumes:
        - {name: database, secret: {secretName: reader}}
