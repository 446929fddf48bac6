# The services may call out to any port: a policy cannot name the API server, and image registries
# and catalogs given by address may be anywhere.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: default-deny-all-traffic, namespace: olm, labels: {app.kubernetes.io/part-of: olm4j}}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: olm-operator, namespace: olm, labels: {app.kubernetes.io/part-of: olm4j}}
spec:
  podSelector:
    matchLabels: {app: olm-operator}
  policyTypes: [Ingress, Egress]
  ingress: [{ports: [{port: health}, {port: metrics}]}]
  egress: [{}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: catalog-operator, namespace: olm, labels: {app.kubernetes.io/part-of: olm4j}}
spec:
  podSelector:
    matchLabels: {app: catalog-operator}
  policyTypes: [Ingress, Egress]
  ingress: [{ports: [{port: health}, {port: metrics}]}]
  egress: [{}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: packageserver, namespace: olm, labels: {app.kubernetes.io/part-of: olm4j}}
spec:
  podSelector:
    matchLabels: {app: packageserver}
  policyTypes: [Ingress, Egress]
  ingress: [{ports: [{port: 5443}]}]
  egress: [{}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: olm-catalog-grpc-ingress, namespace: olm, labels: {app.kubernetes.io/part-of: olm4j}}
spec:
  podSelector:
    matchExpressions: [{key: olm.catalogSource, operator: Exists}]
  policyTypes: [Ingress]
  ingress: [{ports: [{port: 50051}]}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: bundle-unpack-egress, namespace: olm, labels: {app.kubernetes.io/part-of: olm4j}}
spec:
  podSelector:
    matchExpressions: [{key: operatorframework.io/bundle-unpack-ref, operator: Exists}]
  policyTypes: [Egress]
  egress: [{}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: default-allow-all, namespace: operators}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  ingress: [{}]
  egress: [{}]
