report:
  - [1. Deployment olm/catalog-operator, scaled to zero]
  - [2. InstallPlan, could not be checked, installplans is forbidden]
  - [3. CatalogSource team/catalog (follows from 1), it has no pod]
  - ["Faults found: 3."]
forbidden: [InstallPlan]
objects:
  - {kind: Deployment, metadata: {namespace: olm, name: catalog-operator, labels: {app: catalog-operator}}, spec: {replicas: 0}}
  - {kind: CatalogSource, metadata: {namespace: team, name: catalog}}
