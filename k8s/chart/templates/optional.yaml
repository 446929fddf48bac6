{{- $objects := .Files.Get "objects.json" | fromJson }}

{{- $replicas := dict "olm-operator" .Values.olmOperator.replicas "catalog-operator" .Values.catalogOperator.replicas
      "packageserver" .Values.packageserver.replicas }}
{{- range get $objects "two-replicas" }}
  {{- if gt (int (get $replicas .metadata.name)) 1 }}{{ include "olm4j.print" (list $ .) }}{{ end }}
{{- end }}

{{- if .Values.prometheus.enabled }}
  {{- range $objects.prometheus }}{{ include "olm4j.print" (list $ .) }}{{ end }}
{{- end }}

{{- if .Values.defaultCatalog.enabled }}
  {{- $catalog := get $objects.base "CatalogSource/operatorhubio-catalog" }}
  {{- with .Values.defaultCatalog.image }}{{ $_ := set $catalog.spec "image" . }}{{ end }}
  {{- range .Values.imagePullSecrets }}
    {{- $_ := set $catalog.spec "secrets" (append ($catalog.spec.secrets | default list) .name) }}
  {{- end }}
  {{- range $field := list "nodeSelector" "priorityClassName" "tolerations" }}
    {{- with get $.Values $field }}{{ $_ := set $catalog.spec.grpcPodConfig $field . }}{{ end }}
  {{- end }}
  {{- include "olm4j.print" (list . $catalog) }}
{{- end }}
