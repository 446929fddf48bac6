{{- $base := (.Files.Get "objects.json" | fromJson).base }}

{{- $olm := get $base "Deployment/olm-operator" }}
{{- include "olm4j.configureDeployment" (list . "olm-operator" .Values.olmOperator $olm.spec) }}
{{- include "olm4j.print" (list . $olm) }}

{{- $catalog := get $base "Deployment/catalog-operator" }}
{{- $pod := $catalog.spec.template.spec }}
{{- $container := first $pod.containers }}
{{- $settings := dict "OLM4J_REGISTRY_IMAGE" (include "olm4j.image" (list . "registry"))
      "OLM4J_INSECURE_REGISTRIES" (join "," .Values.insecureRegistries) }}
{{- range $container.env }}
  {{- if hasKey $settings .name }}{{ $_ := set . "value" (get $settings .name) }}{{ end }}
{{- end }}
{{- with .Values.extraCAs }}
  {{- /* The name changes with the content, which restarts the pods. */}}
  {{- $name := print "olm4j-authorities-" (sha256sum . | trunc 8) }}
  {{- $_ := set $pod "volumes" (append $pod.volumes (dict "name" "authorities" "configMap" (dict "name" $name))) }}
  {{- $_ = set $container "volumeMounts" (append $container.volumeMounts (dict "name" "authorities" "mountPath" "/authorities")) }}
  {{- $_ = set $container "args" (append $container.args "--ca-file=/authorities/ca.crt") }}
  {{- include "olm4j.print" (list $ (dict "apiVersion" "v1" "kind" "ConfigMap"
        "metadata" (dict "name" $name "namespace" "olm") "data" (dict "ca.crt" .))) }}
{{- end }}
{{- include "olm4j.configureDeployment" (list . "catalog-operator" .Values.catalogOperator $catalog.spec) }}
{{- include "olm4j.print" (list . $catalog) }}
