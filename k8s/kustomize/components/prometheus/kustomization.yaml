# Scraping and alerts, for a cluster that runs the Prometheus Operator.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [reader.yaml, pod-monitor.yaml, alerts.yaml]
