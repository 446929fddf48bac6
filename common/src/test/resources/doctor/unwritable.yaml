# The pod is not OLM's, and is found by its address. Its log tries to clear the screen.
report:
  - [1. CatalogSource team/catalog, "its user, 1001, cannot write", '\u001b[2Jmkdir: /database: Permission denied']
  - ["Faults found: 1."]
objects:
  - kind: CatalogSource
    metadata: {namespace: team, name: catalog}
    spec: {address: "10.244.0.7:50051"}
    status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}
  - kind: Pod
    metadata: {namespace: team, name: bundle}
    spec: {securityContext: {runAsUser: 1001}, containers: [{name: registry-grpc}]}
    status:
      podIP: 10.244.0.7
      containerStatuses: [{name: registry-grpc, state: {terminated: {exitCode: 1, reason: Error}}}]
    log: {registry-grpc: "\e[2Jmkdir: /database: Permission denied"}
