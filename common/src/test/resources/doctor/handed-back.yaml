report:
  - [1. CatalogSource team/catalog, replaces the pod without end]
  - ["Note: Deployment olm/olm-operator", runs the original OLM]
  - ["Faults found: 1."]
objects:
  - kind: Deployment
    metadata: {namespace: olm, name: olm-operator, labels: {app: olm-operator}}
    spec: {template: {spec: {containers: [{command: [/bin/olm]}]}}}
    status: {conditions: [{type: Available, status: "True"}]}
  - kind: CatalogSource
    metadata: {namespace: team, name: catalog}
    status: {conditions: [{type: Ready, status: "True", reason: Serving}]}
  - kind: Pod
    metadata:
      namespace: team
      name: catalog-a
      labels: {olm.catalogSource: catalog}
      ownerReferences: [{kind: CatalogSource, name: catalog}]
    spec: {containers: [{name: istio-proxy}, {name: registry-server}]}
