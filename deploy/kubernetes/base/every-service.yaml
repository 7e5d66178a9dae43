# What the Deployments in services.yaml have in common.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    metadata:
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9420"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Makes the pod's pause process the init, which reaps orphans such as a killed page reader's pdftotext.
      shareProcessNamespace: true
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: service
          image: lifestream
          env:
            - {name: NATS_URL_FILE, value: /secrets/nats/url}
            - {name: DATABASE_URL_FILE, value: /secrets/database/url}
          ports: [{name: admin, containerPort: 9420}]
          readinessProbe: {httpGet: {path: /readyz, port: admin}, periodSeconds: 5, timeoutSeconds: 5}
          livenessProbe: {httpGet: {path: /healthz, port: admin}, timeoutSeconds: 5, failureThreshold: 6}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: nats, mountPath: /secrets/nats, readOnly: true}
            - {name: database, mountPath: /secrets/database, readOnly: true}
      volumes:
        - {name: nats, secret: {secretName: nats}}
