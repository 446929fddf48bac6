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
            summary: "ClusterServiceVersion {{ $labels.namespace }}/{{ $labels.name }} is not Succeeded. Run kubectl olm doctor."
        - alert: OlmCatalogNotReady
          expr: max by (namespace, name) (catalogsource_ready) == 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "CatalogSource {{ $labels.namespace }}/{{ $labels.name }} is not served. Run kubectl olm doctor."
        - alert: OlmResolutionFailed
          expr: max by (namespace, name) (subscription_resolution_failed) == 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "Subscription {{ $labels.namespace }}/{{ $labels.name }} cannot be resolved. Its conditions say why."
        - alert: OlmUpgradeBlocked
          # The other holds are what somebody has asked for.
          expr: max by (namespace, name, reason) (subscription_upgrade_held{reason!~"VersionPinned|Paused|RequiresApproval|InstallPolicy|RolledBack|ResolutionFailed"}) == 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "The upgrade of Subscription {{ $labels.namespace }}/{{ $labels.name }} cannot proceed ({{ $labels.reason }}). Run kubectl olm list -o wide."
        - alert: OlmUpgradeRolledBack
          expr: max by (namespace, name) (subscription_rolled_back) == 1
          labels: {severity: warning}
          annotations:
            summary: "An upgrade of Subscription {{ $labels.namespace }}/{{ $labels.name }} has failed and was undone. Run kubectl olm history."
        - alert: OlmSubscriptionNotReady
          expr: max by (namespace, name) (subscription_ready) == 0 unless max by (namespace, name) (subscription_awaiting_approval + subscription_resolution_failed) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: "Subscription {{ $labels.namespace }}/{{ $labels.name }} has no running operator of the wanted version. Run kubectl olm doctor."
        - alert: OlmWriteLoop
          expr: increase(olm4j_throttled_writes_total[10m]) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "Something keeps undoing what {{ $labels.pod }} writes. Its log names the object."
