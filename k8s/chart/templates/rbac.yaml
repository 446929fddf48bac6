{{- range (.Files.Get "objects.json" | fromJson).base }}
  {{- if has .kind (list "ServiceAccount" "ClusterRole" "ClusterRoleBinding") }}{{ include "olm4j.print" (list $ .) }}{{ end }}
{{- end }}
