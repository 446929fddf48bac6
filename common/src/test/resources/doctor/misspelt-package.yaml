# The catalog was read before it went away, so it is not why the package was not found.
report:
  - [1. CatalogSource team/away]
  - [2. Subscription team/misspelt, "did you mean vault?"]
  - [3. Subscription team/waiting (follows from 1)]
  - ["Faults found: 3."]
objects:
  - kind: CatalogSource
    metadata: {namespace: team, name: away}
    spec: {address: "192.0.2.1:50051"}
    status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}
  - kind: Subscription
    metadata: {namespace: team, name: misspelt}
    spec: {source: away}
    status:
      conditions:
        - {type: ResolutionFailed, status: "True", reason: ConstraintsNotSatisfiable, message: "CatalogSource team/away has no package vualt; did you mean vault?"}
  - kind: Subscription
    metadata: {namespace: team, name: waiting}
    spec: {source: catalog}
    status:
      conditions:
        - {type: ResolutionFailed, status: "True", reason: ErrorPreventedResolution, message: "Waiting for CatalogSource team/away."}
