apiVersion: v1
kind: Service
metadata: {name: postgres, labels: {app: postgres}}
spec:
  clusterIP: None
  selector: {app: postgres}
  ports: [{name: sql, port: 5432}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres, labels: {app: postgres}}
spec:
  serviceName: postgres
  selector: {matchLabels: {app: postgres}}
  template:
    metadata: {labels: {app: postgres}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres
          args: [postgres, -c, wal_recycle=off] # a recycled file would keep what was forgotten
          # Lets `forget` scrub PostgreSQL's files. It runs at every start, for clusters that an earlier release made.
          lifecycle:
            postStart:
              exec:
                command:
                  - sh
                  - -ec
                  - |
                    until pg_isready --quiet --host=127.0.0.1 --username=postgres; do sleep 1; done
                    psql --username=postgres --set=ON_ERROR_STOP=1 \
                        --file=/docker-entrypoint-initdb.d/scrubbing.sql lifestream
          env:
            - {name: PGDATA, value: /var/lib/postgresql/cluster-18}
            - {name: POSTGRES_PASSWORD_FILE, value: /secrets/postgres/password}
            - {name: POSTGRES_INITDB_ARGS, value: --data-checksums --auth-host=scram-sha-256}
          ports: [{name: sql, containerPort: 5432}]
          # No liveness probe: PostgreSQL restarts its own processes, and a kill would only lengthen a recovery.
          readinessProbe:
            exec: {command: [pg_isready, --quiet, --host=127.0.0.1, --username=postgres]}
            timeoutSeconds: 5
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 2Gi}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql}
            - {name: sockets, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
            - {name: shm, mountPath: /dev/shm}
            - {name: roles, mountPath: /docker-entrypoint-initdb.d, readOnly: true}
            - {name: postgres, mountPath: /secrets/postgres, readOnly: true}
            - {name: reader, mountPath: /secrets/reader, readOnly: true}
            - {name: writer, mountPath: /secrets/writer, readOnly: true}
      volumes:
        - {name: sockets, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - {name: shm, emptyDir: {medium: Memory, sizeLimit: 256Mi}}
        - {name: roles, configMap: {name: postgres-roles}}
        - {name: postgres, secret: {secretName: postgres}}
        - {name: reader, secret: {secretName: reader}}
        - {name: writer, secret: {secretName: writer}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
