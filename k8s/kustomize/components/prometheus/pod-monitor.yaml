apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: olm4j, namespace: olm}
spec:
  jobLabel: app
  selector:
    matchExpressions: [{key: app, operator: In, values: [olm-operator, catalog-operator]}]
  podMetricsEndpoints:
    # A series' namespace is that of the object which it describes, not that of the pod.
    - port: metrics
      honorLabels: true
      scheme: https
      # Each pod signs its own certificate, unless --tls-cert gives it one.
      tlsConfig: {insecureSkipVerify: true}
      authorization:
        credentials: {name: olm4j-metrics-reader, key: token}
