report:
  - [1. ClusterServiceVersion team/app.v1, cannot reach its pods on port 9443, app-service, deadline exceeded]
  - ["Faults found: 1."]
objects:
  - kind: ClusterServiceVersion
    metadata: {namespace: team, name: app.v1}
    spec:
      install: {strategy: deployment, spec: {deployments: [{name: app, spec: {}}]}}
      webhookdefinitions: [{deploymentName: app, containerPort: 443, targetPort: 9443}]
    status: {phase: Succeeded}
  - kind: Event
    metadata: {namespace: team, name: stale}
    lastTimestamp: "2026-01-01T11:10:00Z"
    type: Warning
    message: 'failed to call webhook: Post "https://app-service.team.svc:443/validate?timeout=10s": EOF'
  - kind: Event
    metadata: {namespace: team, name: of-another-webhook}
    lastTimestamp: "2026-01-01T11:59:00Z"
    type: Warning
    message: 'failed to call webhook: Post "https://other.team.svc:443/validate?timeout=10s": context deadline exceeded'
  - kind: Event
    metadata: {namespace: team, name: of-this-webhook}
    lastTimestamp: "2026-01-01T11:59:00Z"
    type: Warning
    message: 'failed to call webhook: Post "https://app-service.team.svc:443/validate?timeout=10s": context deadline exceeded'
