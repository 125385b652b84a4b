# Three shards behind HAProxy, for Kubernetes 1.28 or later. Apply it through kustomization.yaml.
apiVersion: v1
kind: Namespace
metadata:
  name: treasure-maze
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
# Gives each shard a name of its own: shard-0.shards, and so on.
apiVersion: v1
kind: Service
metadata:
  name: shards
spec:
  clusterIP: None
  publishNotReadyAddresses: true # the proxy checks health itself, and sooner than DNS would tell
  selector: { app: shard }
  ports: [{ name: http, port: 8080 }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shard
spec:
  replicas: 3 # haproxy.cfg needs a line for each
  serviceName: shards
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app: shard }
  template:
    metadata:
      labels: { app: shard }
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: server
          image: treasure-maze
          ports: [{ name: http, containerPort: 8080 }]
          env:
            - name: TREASURE_MAZE_SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
            - name: TREASURE_MAZE_TRUSTED_PROXY
              value: 10.0.0.0/8 # your cluster's range for pods
            - name: TREASURE_MAZE_MAX_MEMORY
              value: 1G
            - name: TREASURE_MAZE_MAX_DATA
              value: 8G # under the volume's size, with room for the WAL
          resources:
            requests: { cpu: "1", memory: 2Gi }
            limits: { cpu: "2", memory: 2Gi }
          # Migrating a large data file may take minutes.
          startupProbe:
            httpGet: { path: /health, port: http }
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: data, mountPath: /data }]
  # The storage class must give a block device: SQLite's WAL does not work over NFS or SMB.
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: proxy
spec:
  replicas: 2
  selector:
    matchLabels: { app: proxy }
  template:
    metadata:
      labels: { app: proxy }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 99
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: haproxy
          image: haproxy:3.2-alpine
          ports: [{ name: http, containerPort: 8080 }]
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
            - name: SHARD_DOMAIN
              value: .shards.$(NAMESPACE).svc.cluster.local
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "2", memory: 1Gi }
          readinessProbe:
            tcpSocket: { port: http }
          livenessProbe:
            tcpSocket: { port: http }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: config, mountPath: /usr/local/etc/haproxy }]
      volumes:
        - name: config
          configMap: { name: proxy }
---
# Reached from within the cluster only, until you make it a LoadBalancer.
apiVersion: v1
kind: Service
metadata:
  name: treasure-maze
spec:
  selector: { app: proxy }
  ports: [{ name: http, port: 80, targetPort: http }]
---
# The shards believe X-Forwarded-For, so only the proxy may reach them.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: shards
spec:
  podSelector:
    matchLabels: { app: shard }
  ingress:
    - from:
        - podSelector:
            matchLabels: { app: proxy }
