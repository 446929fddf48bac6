# The cluster of a benchmark, as both implementations find it.
apiVersion: v1
kind: Namespace
metadata: {name: olm}
---
apiVersion: v1
kind: Namespace
metadata:
  name: operators
  labels: {stand-in: "true"}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: olm-operator, namespace: olm}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: catalog-operator, namespace: olm}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: measured}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects:
  - {kind: ServiceAccount, name: olm-operator, namespace: olm}
  - {kind: ServiceAccount, name: catalog-operator, namespace: olm}
---
apiVersion: operators.coreos.com/v1
kind: OLMConfig
metadata: {name: cluster}
---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata: {name: global-operators, namespace: operators}
---
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata: {name: corpus, namespace: olm}
spec: {sourceType: grpc, address: "127.0.0.1:50051"}
