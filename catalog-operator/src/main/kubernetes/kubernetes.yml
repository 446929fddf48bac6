apiVersion: v1
kind: ServiceAccount
metadata:
  name: catalog-operator-serviceaccount
  namespace: olm
---
# Plans create any kind of object, and the roles of any operator.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: system:controller:catalog-operator
rules:
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection, escalate, bind]
  # A plan is carried out as the OperatorGroup's account, if it names one.
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [impersonate]
  - nonResourceURLs: ["*"]
    verbs: ["*"]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: catalog-operator-binding-olm
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:controller:catalog-operator"}
subjects:
  - {kind: ServiceAccount, name: catalog-operator-serviceaccount, namespace: olm}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog-operator
  labels: {app: catalog-operator}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: catalog-operator}
  template:
    metadata:
      labels: {app: catalog-operator}
    spec:
      serviceAccountName: catalog-operator-serviceaccount
      nodeSelector: {kubernetes.io/os: linux}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: catalog-operator
          command: [/bin/catalog-operator]
          args:
            - --namespace=olm
            - --opmImage
            - $(OLM4J_REGISTRY_IMAGE)
            - --set-workload-user-id=true
          env:
            - name: OPERATOR_NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            # A variable, since kustomize can set an image there and not in a list of arguments.
            - {name: OLM4J_REGISTRY_IMAGE, value: "olm4j/registry:${olm4j.version}"}
            - {name: OLM4J_ARCHITECTURES, value: "${olm4j.architectures}"}
            - {name: OLM4J_INSECURE_REGISTRIES, value: ""}
          ports:
            - {name: health, containerPort: 8080}
            - {name: metrics, containerPort: 8443}
          resources:
            requests: {cpu: 10m, memory: 160Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
