apiVersion: v1
kind: ServiceAccount
metadata:
  name: packageserver
  namespace: olm
---
# olm-operator adds the two bindings that every aggregated API needs to delegate authentication.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: system:controller:packageserver
rules:
  - apiGroups: [operators.coreos.com]
    resources: [catalogsources, operatorgroups, olmconfigs]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: packageserver-binding-olm
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:controller:packageserver"}
subjects:
  - {kind: ServiceAccount, name: packageserver, namespace: olm}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: packageserver
  labels: {app: packageserver}
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
  selector:
    matchLabels: {app: packageserver}
  template:
    metadata:
      labels: {app: packageserver}
      annotations:
        # The API server is in no mesh, and its client certificate must arrive as it is.
        traffic.sidecar.istio.io/excludeInboundPorts: "5443"
        config.linkerd.io/skip-inbound-ports: "5443"
    spec:
      serviceAccountName: packageserver
      nodeSelector: {kubernetes.io/os: linux}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: packageserver
          command: [/bin/packageserver]
          args: [--secure-port, "5443", --global-namespace, olm]
          env:
            # A replica that is told to stop goes on answering until the Service has dropped it.
            - {name: QUARKUS_SHUTDOWN_DELAY, value: 3s}
          ports:
            - {name: https, containerPort: 5443}
          resources:
            requests: {cpu: 10m, memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
