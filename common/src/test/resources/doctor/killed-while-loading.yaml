report:
  - [1. CatalogSource team/catalog, "restarted before it has loaded the catalog, with a CPU limit of 100m"]
  - ["Faults found: 1."]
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
    spec: {containers: [{name: registry-server, resources: {limits: {cpu: 100m}}}]}
    status: {containerStatuses: [{name: registry-server, state: {running: {}}}]}
  - kind: Event
    metadata: {namespace: team, name: killing}
    involvedObject: {uid: a}
    message: Container registry-server failed startup probe, will be restarted
