{{- /* Two OLMs would fight over every operator. */}}
{{- range (lookup "apps/v1" "Deployment" "" "").items }}
  {{- $command := (first .spec.template.spec.containers).command | default list | first }}
  {{- if and (eq .metadata.name "olm-operator") (eq (toString $command) "/bin/olm") }}
    {{- fail (printf "the original OLM runs in the namespace %s: take over with `make deploy` first" .metadata.namespace) }}
  {{- end }}
  {{- if and (eq (toString $command) "/bin/olm-operator") (ne .metadata.namespace $.Release.Namespace) }}
    {{- fail (printf "olm4j already runs in the namespace %s" .metadata.namespace) }}
  {{- end }}
{{- end }}
