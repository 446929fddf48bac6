apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: olm-operator, namespace: olm}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app: olm-operator}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: catalog-operator, namespace: olm}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app: catalog-operator}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: packageserver, namespace: olm}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app: packageserver}
