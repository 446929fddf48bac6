{{/*
The build writes objects.json from the same sources as olm.yaml and the kustomize components. The templates take
their objects from there, by kind and name, and apply the values.
*/}}

{{/* Prints an object, moved to the release's namespace. Takes the root and the object. */}}
{{- define "olm4j.print" }}
{{- $namespace := (first .).Release.Namespace }}
{{- $object := last . }}
{{- range append ($object.subjects | default list) $object.metadata }}
  {{- if eq (.namespace | default "") "olm" }}{{ $_ := set . "namespace" $namespace }}{{ end }}
{{- end }}
---
{{ toYaml $object }}
{{- end }}

{{/* A service's image, pinned to its digest. Takes the root and the service. */}}
{{- define "olm4j.image" }}
{{- $root := first . }}
{{- $registry := required "set registry to where `make push` has put the images" $root.Values.registry }}
{{- $flat := or $root.Values.flatRepositories (regexMatch "^([a-z0-9-]+\\.)?docker\\.io(/|$)" $registry) }}
{{- $digest := get ($root.Files.Get "objects.json" | fromJson).digests (last .) }}
{{- printf "%s/olm4j%s%s:%s@%s" $registry (ternary "-" "/" $flat) (last .) $root.Chart.AppVersion $digest }}
{{- end }}
