# What breaks the original OLM is only worth a note here.
report:
  - ["Note: CatalogSource team/catalog", cannot write to the cache folder, /database]
  - ["Note: CatalogSource team/catalog", istio-proxy comes before registry-server]
  - [No faults found.]
objects:
  - kind: Pod
    metadata:
      namespace: team
      name: catalog-a
      uid: a
      labels: {olm.catalogSource: catalog}
      ownerReferences: [{kind: CatalogSource, name: catalog}]
    spec: {containers: [{name: istio-proxy}, {name: registry-server}]}
    log: {registry-server: "Cannot write the index to /database: permission denied; building it in /tmp"}
