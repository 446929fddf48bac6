{{- /*
Helm creates the CRDs in crds/ but never updates them, so a Job does. It also shows that the images can be pulled, before
any running pod is stopped. Another Job removes what would block the cluster once the controllers are gone.
*/}}
{{- define "olm4j.hook" }}
  name: {{ .name }}
  annotations:
    helm.sh/hook: {{ .events }}
    helm.sh/hook-weight: {{ .weight | default 0 | quote }}
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}

{{- define "olm4j.hookJob" }}
{{- $pod := (get (.root.Files.Get "objects.json" | fromJson).base "Deployment/olm-operator").spec.template.spec }}
{{- include "olm4j.configurePod" (list .root "olm-operator" $pod) }}
{{- $container := omit (first $pod.containers) "ports" "startupProbe" "readinessProbe" "livenessProbe" }}
{{- $_ := mergeOverwrite $container (dict "name" "hook" "args" .arguments) }}
{{- with .root.Values.olmOperator.resources }}{{ $_ = set $container "resources" . }}{{ end }}
{{- $_ = mergeOverwrite $pod (dict "containers" (list $container) "restartPolicy" "Never" "serviceAccountName" .account) }}
---
apiVersion: batch/v1
kind: Job
metadata: {{ include "olm4j.hook" (dict "name" .name "events" .events "weight" 1) }}
  namespace: {{ .root.Release.Namespace | quote }}
spec:
  activeDeadlineSeconds: 280
  backoffLimit: 3
  template:
    metadata:
      # A mesh's proxy would keep the Job from ending.
      labels: {app: olm4j-hook, sidecar.istio.io/inject: "false"}
      annotations: {linkerd.io/inject: disabled}
    spec: {{ toYaml $pod | nindent 6 }}
{{- end }}

{{- $crds := dict "name" "olm4j-apply-crds" "events" "pre-install,pre-upgrade" }}
{{- $names := list }}
{{- range regexFindAll "(?m)^  name: .*" (.Files.Get "crds/crds.yaml") -1 }}
  {{- $names = append $names (fromYaml .).name }}
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata: {{ include "olm4j.hook" $crds }}
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{ include "olm4j.hook" $crds }}
rules:
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [create]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, update], resourceNames: {{ toJson $names }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{ include "olm4j.hook" $crds }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $crds.name }}}
subjects: [{kind: ServiceAccount, name: {{ $crds.name }}, namespace: {{ .Release.Namespace | quote }}}]
{{- if .Values.networkPolicies.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{ include "olm4j.hook" (dict "name" "olm4j-hook" "events" "pre-install,pre-upgrade,pre-delete") }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  podSelector:
    matchLabels: {app: olm4j-hook}
  policyTypes: [Egress]
  egress: [{}]
{{- end }}
{{- include "olm4j.hookJob" (dict "root" . "name" $crds.name "events" $crds.events "account" $crds.name
      "arguments" (list "hook" "apply-crds" "/opt/olm4j/crds.yaml")) }}
{{- include "olm4j.hookJob" (dict "root" . "name" "olm4j-retire" "events" "pre-delete" "account" "olm-operator-serviceaccount"
      "arguments" (list "hook" "retire" .Release.Namespace)) }}
