apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: backups}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "17 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      template:
        metadata: {labels: {app: backup}}
        spec:
          restartPolicy: OnFailure
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            runAsGroup: 65532
            fsGroup: 65532
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: backup
              image: lifestream
              command: [lifestream, backup, /backups]
              envFrom: [{configMapRef: {name: settings}}]
              env:
                - {name: LIFESTREAM_URL, value: "http://ingest:8420"}
                - {name: LIFESTREAM_TOKEN_FILE, value: /secrets/owner/token}
              resources: {requests: {cpu: 50m, memory: 32Mi}, limits: {memory: 512Mi}}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: backups, mountPath: /backups}
                - {name: owner, mountPath: /secrets/owner, readOnly: true}
          volumes:
            - {name: backups, persistentVolumeClaim: {claimName: backups}}
            - {name: owner, secret: {secretName: owner}}
