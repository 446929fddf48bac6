# As the original OLM leaves it.
report:
  - [1. APIService v1.packages.operators.coreos.com, port 5443, firewall rule, hostNetwork, mesh, context deadline exceeded]
  - [2. ClusterServiceVersion olm/packageserver (follows from 1), apiServices not installed]
  - [3. Namespace old (follows from 1), cannot be deleted]
  - ["Faults found: 3."]
objects:
  - kind: APIService
    metadata: {name: v1.packages.operators.coreos.com}
    spec: {service: {namespace: olm, name: packageserver-service, port: 5443}}
    status: {conditions: [{type: Available, status: "False", reason: FailedDiscoveryCheck, message: "Get https://10.96.0.9:5443/apis: context deadline exceeded"}]}
  - kind: ClusterServiceVersion
    metadata: {namespace: olm, name: packageserver}
    spec:
      install: {strategy: deployment, spec: {deployments: [{name: packageserver, spec: {}}]}}
      apiservicedefinitions:
        owned: [{group: packages.operators.coreos.com, version: v1, deploymentName: packageserver, containerPort: 5443}]
    status: {phase: Installing, reason: InstallWaiting, message: apiServices not installed}
  - kind: Namespace
    metadata: {name: old}
    status: {conditions: [{type: NamespaceDeletionDiscoveryFailure, status: "True"}]}
