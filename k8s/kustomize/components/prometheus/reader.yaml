# The token with which Prometheus scrapes. It may do nothing else.
apiVersion: v1
kind: ServiceAccount
metadata: {name: olm4j-metrics-reader, namespace: olm}
---
apiVersion: v1
kind: Secret
metadata:
  name: olm4j-metrics-reader
  namespace: olm
  annotations: {kubernetes.io/service-account.name: olm4j-metrics-reader}
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: olm4j-metrics-reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: olm4j-metrics-reader}
subjects:
  - {kind: ServiceAccount, name: olm4j-metrics-reader, namespace: olm}
