{{- $csv := get (.Files.Get "objects.json" | fromJson).base "ClusterServiceVersion/packageserver" }}
{{- if .Values.hostNetwork.enabled }}
  {{- $csv = regexReplaceAll "\\b5443\\b" (toJson $csv) (toString (int .Values.hostNetwork.port)) | fromJson }}
{{- end }}
{{- $spec := (first $csv.spec.install.spec.deployments).spec }}
{{- include "olm4j.configureDeployment" (list . "packageserver" .Values.packageserver $spec) }}
{{- if .Values.hostNetwork.enabled }}
  {{- /* No two fit on a node. One that stops before its successor starts fits any number of nodes. */}}
  {{- $_ := set $spec "replicas" 1 }}
  {{- $_ = set $spec "strategy" (dict "type" "Recreate") }}
  {{- $_ = merge $spec.template.spec (dict "hostNetwork" true "dnsPolicy" "ClusterFirstWithHostNet") }}
{{- end }}
{{- include "olm4j.print" (list . $csv) }}
