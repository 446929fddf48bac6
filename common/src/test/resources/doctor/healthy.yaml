report:
  - [No faults found.]
objects:
  - kind: CustomResourceDefinition
    metadata: {name: catalogsources.operators.coreos.com}
    status: {conditions: [{type: Established, status: "True"}]}
  - {kind: CustomResourceDefinition, metadata: {name: clusterserviceversions.operators.coreos.com}, status: {conditions: [{type: Established, status: "True"}]}}
  - {kind: CustomResourceDefinition, metadata: {name: installplans.operators.coreos.com}, status: {conditions: [{type: Established, status: "True"}]}}
  - {kind: CustomResourceDefinition, metadata: {name: subscriptions.operators.coreos.com}, status: {conditions: [{type: Established, status: "True"}]}}
  - {kind: CustomResourceDefinition, metadata: {name: olmconfigs.operators.coreos.com}, status: {conditions: [{type: Established, status: "True"}]}}
  - {kind: CustomResourceDefinition, metadata: {name: operators.operators.coreos.com}, status: {conditions: [{type: Established, status: "True"}]}}
  - {kind: CustomResourceDefinition, metadata: {name: operatorgroups.operators.coreos.com}, status: {conditions: [{type: Established, status: "True"}]}}
  - {kind: CustomResourceDefinition, metadata: {name: operatorconditions.operators.coreos.com}, status: {conditions: [{type: Established, status: "True"}]}}
  - kind: Deployment
    metadata: {namespace: olm, name: olm-operator, labels: {app: olm-operator}}
    status: {conditions: [{type: Available, status: "True"}]}
  - {kind: Deployment, metadata: {namespace: olm, name: catalog-operator, labels: {app: catalog-operator}}, status: {conditions: [{type: Available, status: "True"}]}}
  - {kind: OperatorGroup, metadata: {namespace: olm, name: group}}
  - {kind: OperatorGroup, metadata: {namespace: team, name: group}}
  - kind: ConfigMap
    metadata: {namespace: kube-system, name: extension-apiserver-authentication}
    data: {requestheader-client-ca-file: ca}
  - kind: ClusterServiceVersion
    metadata: {namespace: olm, name: packageserver}
    spec: {install: {strategy: deployment}}
    status: {phase: Succeeded}
  - kind: CatalogSource
    metadata: {namespace: team, name: catalog}
    status: {connectionState: {lastObservedState: READY}}
