# Every replica reports each series, hence the max.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: olm4j, namespace: olm}
spec:
  groups:
    - name: olm4j
      rules:
        - alert: OlmControllerDown
          expr: absent(csv_count) or absent(subscription_count)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: olm-operator or catalog-operator does not answer, so no operator is installed or repaired.
        - alert: OlmOperatorNotRunning
          expr: max by (namespace, name) (csv_succeeded) == 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "ClusterServiceVersion {{ $labels.namespace }}/{{ $labels.name }} is not Succeeded. Run olm-operator doctor."
        - alert: OlmCatalogNotReady
          expr: max by (namespace, name) (catalogsource_ready) == 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "CatalogSource {{ $labels.namespace }}/{{ $labels.name }} is not served. Run olm-operator doctor."
        - alert: OlmResolutionFailed
          expr: max by (namespace, name) (subscription_resolution_failed) == 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "Subscription {{ $labels.namespace }}/{{ $labels.name }} cannot be resolved. Its conditions say why."
        - alert: OlmWriteLoop
          expr: increase(olm4j_throttled_writes_total[10m]) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "Something keeps undoing what {{ $labels.pod }} writes. Its log names the object."
