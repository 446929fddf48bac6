report:
  - [1. APIService v1.packages.operators.coreos.com, create SubjectAccessReviews, "system:auth-delegator"]
  - ["Faults found: 1."]
objects:
  - kind: APIService
    metadata: {name: v1.packages.operators.coreos.com}
    spec: {service: {namespace: olm, name: packageserver-service, port: 5443}}
    status: {conditions: [{type: Available, status: "False", reason: FailedDiscoveryCheck, message: "bad status from https://10.96.0.9:5443/apis: 500"}]}
  - {kind: Service, metadata: {namespace: olm, name: packageserver-service}, spec: {selector: {app: packageserver}}}
  - {kind: Pod, metadata: {namespace: olm, name: server, labels: {app: packageserver}}, spec: {serviceAccountName: packages}}
  - kind: RoleBinding
    metadata: {namespace: kube-system, name: reader}
    roleRef: {kind: Role, name: reader}
    subjects: [{kind: ServiceAccount, namespace: olm, name: packages}]
  - kind: Role
    metadata: {namespace: kube-system, name: reader}
    rules: [{apiGroups: [""], resources: [configmaps], verbs: [get]}]
