{{- /* The namespace may have other pods, so no policy here selects them all. */}}
{{- if .Values.networkPolicies.enabled }}
  {{- $objects := .Files.Get "objects.json" | fromJson }}
  {{- range $objects.base }}
    {{- if and (eq .kind "NetworkPolicy") .spec.podSelector }}
      {{- if and (eq .metadata.name "packageserver") $.Values.hostNetwork.enabled }}
        {{- $_ := set (first (first .spec.ingress).ports) "port" $.Values.hostNetwork.port }}
      {{- end }}
      {{- include "olm4j.print" (list $ .) }}
    {{- end }}
  {{- end }}
  {{- if .Values.serviceMesh.enabled }}
    {{- range get $objects "service-mesh" }}
      {{- $ours := dict "key" "app" "operator" "In" "values" (list "olm-operator" "catalog-operator" "packageserver") }}
      {{- $_ := set .spec "podSelector" (dict "matchExpressions" (list $ours)) }}
      {{- include "olm4j.print" (list $ .) }}
    {{- end }}
  {{- end }}
{{- end }}
