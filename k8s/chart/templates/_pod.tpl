{{/* Applies the values that all pods share. Takes the root, the service, and a pod's spec, which it changes. */}}
{{- define "olm4j.configurePod" }}
{{- $values := (first .).Values }}
{{- $pod := last . }}
{{- $container := first $pod.containers }}
{{- $_ := set $container "image" (include "olm4j.image" (initial .)) }}
{{- $_ = set $pod "nodeSelector" (merge $pod.nodeSelector $values.nodeSelector) }}
{{- range $field := list "imagePullSecrets" "priorityClassName" "tolerations" }}
  {{- with get $values $field }}{{ $_ = set $pod $field . }}{{ end }}
{{- end }}

{{- /* Terms are alternatives, so each of the administrator's gets the requirement of our architectures. */}}
{{- $required := "requiredDuringSchedulingIgnoredDuringExecution" }}
{{- if $values.affinity }}
  {{- $affinity := deepCopy $values.affinity }}
  {{- range $ours := dig "affinity" "nodeAffinity" $required "nodeSelectorTerms" list $pod }}
    {{- range dig "nodeAffinity" $required "nodeSelectorTerms" list $affinity }}
      {{- $_ = set . "matchExpressions" (concat (.matchExpressions | default list) $ours.matchExpressions) }}
    {{- end }}
  {{- end }}
  {{- $_ = set $pod "affinity" (merge $affinity ($pod.affinity | default dict)) }}
{{- end }}

{{- $proxy := $values.proxy }}
{{- if or $proxy.https $proxy.http }}
  {{- $direct := list "$(KUBERNETES_SERVICE_HOST)" $proxy.noProxy | compact | join "," }}
  {{- range $name, $value := dict "HTTPS_PROXY" $proxy.https "HTTP_PROXY" $proxy.http "NO_PROXY" $direct }}
    {{- if $value }}{{ $_ = set $container "env" (append $container.env (dict "name" $name "value" $value)) }}{{ end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* Applies a service's values. Takes the root, the service, its values, and a Deployment's spec, which it changes. */}}
{{- define "olm4j.configureDeployment" }}
{{- $root := index . 0 }}
{{- $service := index . 1 }}
{{- $own := index . 2 }}
{{- $spec := index . 3 }}
{{- $pod := $spec.template.spec }}
{{- $container := first $pod.containers }}
{{- include "olm4j.configurePod" (list $root $service $pod) }}
{{- $arguments := list }}
{{- range $container.args }}
  {{- $arguments = append $arguments (regexReplaceAll "^(--namespace=)?olm$" . (print "${1}" $root.Release.Namespace)) }}
{{- end }}
{{- $_ := set $container "args" (concat $arguments $own.flags) }}
{{- $_ = set $container "env" (concat $container.env $own.env) }}
{{- with $own.resources }}{{ $_ = set $container "resources" . }}{{ end }}

{{- $_ = set $spec "replicas" $own.replicas }}
{{- $spread := $root.Values.topologySpreadConstraints }}
{{- if gt (int $own.replicas) 1 }}
  {{- if eq $spec.strategy.type "Recreate" }}
    {{- $_ = set $spec "strategy" (dict "type" "RollingUpdate" "rollingUpdate" (dict "maxSurge" 1 "maxUnavailable" 0)) }}
  {{- end }}
  {{- $spread = $spread | default (list (dict "maxSkew" 1 "topologyKey" "kubernetes.io/hostname"
        "whenUnsatisfiable" "ScheduleAnyway" "labelSelector" $spec.selector)) }}
{{- end }}
{{- with $spread }}{{ $_ = set $pod "topologySpreadConstraints" . }}{{ end }}

{{- if $root.Values.serviceMesh.enabled }}
  {{- /* The services call the API server as they start, so the proxy must be up first. */}}
  {{- $_ = merge $spec.template.metadata (dict "labels" (dict "sidecar.istio.io/inject" "true") "annotations"
        (dict "linkerd.io/inject" "enabled" "proxy.istio.io/config" "holdApplicationUntilProxyStarts: true")) }}
{{- end }}
{{- end }}
