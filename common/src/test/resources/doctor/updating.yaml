report:
  - ["Note: CatalogSource team/catalog", about to take over]
  - ["Note: ClusterServiceVersion team/app.v2"]
  - ["Note: Subscription team/app"]
  - [No faults found.]
objects:
  - kind: CatalogSource
    metadata: {namespace: team, name: catalog}
    status: {conditions: [{type: Ready, status: "False", reason: Updating}]}
  - {kind: Subscription, metadata: {namespace: team, name: app}, spec: {source: catalog}, status: {installedCSV: app.v2}}
  - kind: ClusterServiceVersion
    metadata: {namespace: team, name: app.v2, creationTimestamp: "2026-01-01T11:59:50Z"}
    spec: {install: {strategy: deployment}}
    status: {phase: Installing}
