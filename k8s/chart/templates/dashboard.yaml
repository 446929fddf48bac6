{{- if .Values.grafanaDashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: olm4j-dashboard
  namespace: {{ .Release.Namespace }}
  labels: {grafana_dashboard: "1"}
data:
  olm4j.json: {{ .Files.Get "dashboards/olm4j.json" | quote }}
{{- end }}
