report:
  - [1. CatalogSource team/catalog, "Cause:    pod catalog-a container registry-server exits with code 1"]
  - ["Faults found: 1."]
objects:
  - kind: CatalogSource
    metadata: {namespace: team, name: catalog}
    status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}
  - kind: Pod
    metadata:
      namespace: team
      name: catalog-a
      labels: {olm.catalogSource: catalog}
      ownerReferences: [{kind: CatalogSource, name: catalog}]
    spec: {containers: [{name: registry-server}]}
    status: {containerStatuses: [{name: registry-server, state: {terminated: {exitCode: 1, reason: Error}}}]}
    log:
      registry-server: |
        level=warning error="open /etc/nsswitch.conf: permission denied"
        level=fatal msg="a package has no channels"
