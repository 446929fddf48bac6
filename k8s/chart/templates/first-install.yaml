{{- /*
What a first install starts an administrator off with, unless it is there. From then on it is theirs: operators depend
on it, so neither an upgrade nor an uninstall touches it.
*/}}
{{- if .Release.IsInstall }}
  {{- $base := (.Files.Get "objects.json" | fromJson).base }}
  {{- $group := "operators.coreos.com/v1" }}
  {{- $known := .Capabilities.APIVersions.Has (print $group "/OperatorGroup") }}
  {{- $wanted := list }}
  {{- if not (and $known (lookup $group "OLMConfig" "" "cluster")) }}
    {{- $wanted = append $wanted "OLMConfig/cluster" }}
  {{- end }}
  {{- /* A second group in a namespace would stop its operators. */}}
  {{- if not (and $known (lookup $group "OperatorGroup" .Release.Namespace "").items) }}
    {{- $_ := set (get $base "OperatorGroup/olm-operators").spec "targetNamespaces" (list .Release.Namespace) }}
    {{- $wanted = append $wanted "OperatorGroup/olm-operators" }}
  {{- end }}
  {{- if not (or (eq .Release.Namespace "operators") (lookup "v1" "Namespace" "" "operators")) }}
    {{- $wanted = concat $wanted (list "Namespace/operators" "OperatorGroup/global-operators") }}
    {{- if .Values.networkPolicies.enabled }}{{ $wanted = append $wanted "NetworkPolicy/default-allow-all" }}{{ end }}
  {{- end }}
  {{- range $wanted }}
    {{- $kept := dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep")) }}
    {{- include "olm4j.print" (list $ (merge (get $base .) $kept)) }}
  {{- end }}
{{- end }}
