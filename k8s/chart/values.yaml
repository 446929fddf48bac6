# Where `make push` has put the images: host[:port][/path].
registry: ""
# The images are REGISTRY/olm4j-SERVICE, not REGISTRY/olm4j/SERVICE. Docker Hub needs no setting.
flatRepositories: false
# Secrets in olm4j's namespace, such as [{name: pull}], for its own images and the default catalog's.
imagePullSecrets: []

defaultCatalog:
  enabled: true
  # Empty means that of OperatorHub.io.
  image: ""

# A second replica of a controller is a standby. Flags are added to the usual ones, and resources replace the measured requests.
olmOperator: {replicas: 1, flags: [], env: [], resources: {}}
catalogOperator: {replicas: 1, flags: [], env: [], resources: {}}
packageserver: {replicas: 2, flags: [], env: [], resources: {}}

# For the three services. The default catalog's pod gets the first three too.
nodeSelector: {}
tolerations: []
priorityClassName: ""
affinity: {}
topologySpreadConstraints: []

# The API server's address is always added to noProxy.
proxy: {https: "", http: "", noProxy: ""}
# PEM certificates of authorities that sign your image registries' certificates.
extraCAs: ""
# Registries, as host[:port], that speak plain HTTP.
insecureRegistries: []

networkPolicies: {enabled: true}
# Runs one packageserver in its node's network, for a control plane that cannot reach pods.
hostNetwork: {enabled: false, port: 5443}
# Asks Istio or Linkerd for proxies in the services' pods.
serviceMesh: {enabled: false}
# Adds a PodMonitor and alerts. It needs the Prometheus Operator's CRDs.
prometheus: {enabled: false}
# Adds a dashboard, in a ConfigMap with the label that Grafana's sidecar looks for.
grafanaDashboard: {enabled: false}
