# The APIService is withdrawn, so only the CSV tells of it.
report:
  - [1. APIService v1.packages.operators.coreos.com, --requestheader-* and --proxy-client-* flags are missing, "v1: 403\n"]
  - [2. ClusterServiceVersion olm/packageserver (follows from 1)]
  - ["Faults found: 2."]
objects:
  - {kind: ConfigMap, metadata: {namespace: kube-system, name: extension-apiserver-authentication}, data: {}}
  - kind: ClusterServiceVersion
    metadata: {namespace: olm, name: packageserver}
    spec:
      install: {strategy: deployment, spec: {deployments: [{name: packageserver, spec: {}}]}}
      apiservicedefinitions:
        owned: [{group: packages.operators.coreos.com, version: v1, deploymentName: packageserver, containerPort: 5443}]
    status:
      phase: Installing
      message: >-
        Anything. The API server says: bad status from https://10.96.0.9:5443/apis/packages.operators.coreos.com/v1: 403.
        Meanwhile it is withdrawn, so as not to block the cluster, and tried again every minute
