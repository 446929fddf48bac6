report:
  - [1. APIService v1.packages.operators.coreos.com, read ConfigMap, MissingEndpoints]
  - ["Faults found: 1."]
objects:
  - kind: APIService
    metadata: {name: v1.packages.operators.coreos.com}
    spec: {service: {namespace: olm, name: packageserver-service, port: 5443}}
    status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}
  - {kind: Service, metadata: {namespace: olm, name: packageserver-service}, spec: {selector: {app: packageserver}}}
  - {kind: Pod, metadata: {namespace: olm, name: server, labels: {app: packageserver}}, spec: {serviceAccountName: packages}}
