report:
  - [1. CatalogSource team/catalog, replaces the pod without end, istio-proxy comes before registry-server]
  - [2. Subscription team/app (follows from 1), connection refused]
  - ["Faults found: 2."]
objects:
  - kind: CatalogSource
    metadata: {namespace: team, name: catalog}
    status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}
  - kind: Pod
    metadata:
      namespace: team
      name: catalog-a
      uid: a
      labels: {olm.catalogSource: catalog}
      ownerReferences: [{kind: CatalogSource, name: catalog}]
    spec: {containers: [{name: istio-proxy}, {name: registry-server}]}
  - kind: Subscription
    metadata: {namespace: team, name: app}
    spec: {source: catalog, sourceNamespace: team}
    status: {conditions: [{type: ResolutionFailed, status: "True", message: connection refused}]}
