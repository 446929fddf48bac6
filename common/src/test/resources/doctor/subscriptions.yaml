report:
  - ["1. Namespace bare", no OperatorGroup]
  - [2. InstallPlan team/first, waits for approval]
  - [3. InstallPlan team/refused, "it has failed: the CRD would lose data"]
  - [4. ClusterServiceVersion team/unpulled.v1, ErrImagePull]
  - [5. Subscription team/misspelt, CatalogSource team/catalgo does not exist]
  - [6. Subscription bare/app (follows from 1)]
  - [7. Subscription team/first (follows from 2)]
  - [8. Subscription team/unpulled (follows from 4)]
  - ["Note: InstallPlan team/upgrade", waits for approval]
  - ["Note: Subscription team/new"]
  - ["Faults found: 8."]
objects:
  - {kind: Subscription, metadata: {namespace: bare, name: app}, spec: {source: catalog, sourceNamespace: team}}
  - {kind: Subscription, metadata: {namespace: team, name: misspelt}, spec: {source: catalgo}}
  - {kind: Subscription, metadata: {namespace: team, name: new, creationTimestamp: "2026-01-01T11:59:50Z"}, spec: {source: catalog, sourceNamespace: team}}
  - {kind: Subscription, metadata: {namespace: team, name: first}, spec: {source: catalog, sourceNamespace: team}, status: {installPlanRef: {name: first}}}
  - {kind: InstallPlan, metadata: {namespace: team, name: first}, status: {phase: RequiresApproval}}
  - kind: Subscription
    metadata: {namespace: team, name: running}
    spec: {source: catalog, sourceNamespace: team}
    status: {installedCSV: running.v1, installPlanRef: {name: upgrade}}
  - {kind: InstallPlan, metadata: {namespace: team, name: upgrade}, status: {phase: RequiresApproval}}
  - kind: ClusterServiceVersion
    metadata: {namespace: team, name: running.v1}
    spec: {install: {strategy: deployment}}
    status: {phase: Succeeded}
  - {kind: InstallPlan, metadata: {namespace: team, name: history, ownerReferences: [{}]}, status: {phase: Failed}}
  - kind: InstallPlan
    metadata: {namespace: team, name: refused}
    status: {phase: Failed, conditions: [{type: Installed, status: "False", message: the CRD would lose data}]}
  - kind: Subscription
    metadata: {namespace: team, name: unpulled}
    spec: {source: catalog, sourceNamespace: team}
    status: {installedCSV: unpulled.v1, currentCSV: unpulled.v1}
  - kind: ClusterServiceVersion
    metadata: {namespace: team, name: unpulled.v1}
    spec: {install: {strategy: deployment, spec: {deployments: [{name: unpulled, spec: {}}]}}}
    status: {phase: Installing, lastTransitionTime: "2026-01-01T11:59:50Z"}
  - {kind: Deployment, metadata: {namespace: team, name: unpulled}, spec: {selector: {matchLabels: {app: unpulled}}}}
  - kind: Pod
    metadata: {namespace: team, name: unpulled-a, labels: {app: unpulled}}
    status: {containerStatuses: [{name: manager, state: {waiting: {reason: ErrImagePull}}}]}
