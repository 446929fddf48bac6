# Made-up bundles, with no more in them than the specs look for. Each is a folder in $work/bundles.

IDLE_IMAGE=docker.io/bitnami/nginx:latest
SERVER_IMAGE=quay.io/operator-framework/mock-extension-apiserver:master

# bundle FOLDER PACKAGE CHANNEL CSV VERSION: starts a bundle of an idle operator, which the next functions add to.
bundle() {
  local prefix=operators.operatorframework.io.bundle
  bundle=$work/bundles/$1
  mkdir -p "$bundle"/{manifests,metadata}
  cat >"$bundle/metadata/annotations.yaml" <<END
annotations:
  $prefix.mediatype.v1: registry+v1
  $prefix.manifests.v1: manifests/
  $prefix.metadata.v1: metadata/
  $prefix.package.v1: $2
  $prefix.channels.v1: $3
END
  manifest csv operators.coreos.com/v1alpha1 ClusterServiceVersion "$4" '.spec = {
    displayName: $app, $version,
    installModes: [{type: ("OwnNamespace", "SingleNamespace", "MultiNamespace", "AllNamespaces"), supported: true}],
    install: {strategy: "deployment", spec: {deployments: [{name: $app, spec: {selector: {matchLabels: {$app}},
      template: {metadata: {labels: {$app}}, spec: {containers: [{name: "main", $image}]}}}}]}}}' \
    --arg app "$2" --arg version "$5" --arg image "$IDLE_IMAGE"
}

# manifest FILE API-VERSION KIND NAME FILTER [JQ-ARGUMENT...]
manifest() {
  jq -n --arg apiVersion "$2" --arg kind "$3" --arg name "$4" "${@:6}" \
    '{$apiVersion, $kind, metadata: {$name}} | '"$5" >"$bundle/manifests/$1.json"
}

# edit_csv FILTER [JQ-ARGUMENT...]: the filter may call the operator's container `container`.
edit_csv() {
  local edited
  edited=$(jq "${@:2}" "def container: .spec.install.spec.deployments[0].spec.template.spec.containers[0]; $1" \
    "$bundle/manifests/csv.json")
  echo "$edited" >"$bundle/manifests/csv.json"
}

# own_crd NAME KIND VERSION...: the first version is the stored one.
own_crd() {
  manifest "$1" apiextensions.k8s.io/v1 CustomResourceDefinition "$1" '.spec = {
    group: ($name | sub("^[^.]*[.]"; "")), scope: "Namespaced", names: {kind: $of, plural: ($name / ".")[0]},
    versions: [($versions / " ") as $all | $all[] | {name: ., served: true, storage: (. == $all[0]),
      schema: {openAPIV3Schema: {type: "object", "x-kubernetes-preserve-unknown-fields": true}}}]}' \
    --arg of "$2" --arg versions "${*:3}"
  edit_csv '.spec.customresourcedefinitions.owned += [{$name, $kind, version: ($versions / " ")[]}]' \
    --arg name "$1" --arg kind "$2" --arg versions "${*:3}"
}

make_bundles() {
  local version
  bundle filler filler stable filler.v1.0.0 1.0.0
  for version in 0.1.0 0.2.0 0.3.0; do
    bundle "example-$version" test-package stable "example-operator.v$version" "$version"
  done
  bundle no-api-version test-package stable bad-csv 1.0.0
  edit_csv 'del(.apiVersion)'
  bundles_with_objects
  bundle_with_related_images
  bundle_with_permissions
  bundle_with_webhooks
}

bundles_with_objects() {
  bundle objects-2 busybox alpha busybox.v2.0.0 2.0.0
  manifest secret v1 Secret mysecret '.stringData = {word: "none"}'
  manifest settings v1 ConfigMap special-config '.data = {"special.how": "as at first"}'

  bundle objects-3 busybox beta busybox.v3.0.0 3.0.0
  echo "  operators.operatorframework.io.bundle.channel.default.v1: alpha" >>"$bundle/metadata/annotations.yaml"
  edit_csv '.spec.replaces = "busybox.v2.0.0"'
  manifest settings v1 ConfigMap special-config '.data = {"special.how": "updated-very-much"}'
}

# It is never installed. Its images are those that the spec lists: one is run, and the others are related.
bundle_with_related_images() {
  bundle related etcd-test alpha etcd-test.v1.0.0 1.0.0
  edit_csv '($images / "\n") as $all | container.image = $all[0]
    | .spec.relatedImages = [range(1; $all | length) | {name: "image-\(.)", image: $all[.]}]' \
    --arg images "$(grep -oP '"\K[^"]+@sha256:\w+' "$folder/packagemanifest_e2e_test.go")"
}

bundle_with_permissions() {
  bundle permissions kiali stable kiali-operator.v1.4.2 1.4.2
  own_crd kialis.kiali.io Kiali v1alpha1
  own_crd monitoringdashboards.monitoring.kiali.io MonitoringDashboard v1alpha1
  edit_csv '.spec.install.spec.clusterPermissions = [{serviceAccountName: "kiali-operator",
    rules: [{apiGroups: ["kiali.io"], resources: ["kialis"], verbs: ["get"]}]}]'
}

bundle_with_webhooks() {
  local group=webhook.operators.coreos.io
  bundle webhooks webhook-operator alpha webhook-operator.v0.0.5 0.0.5
  # The spec gives its objects the plural as their kind.
  own_crd "webhooktests.$group" webhooktests v1 v2
  edit_csv 'container += {$image, command: ["/bin/serve", "9443", "webhooks.jq"],
      readinessProbe: {tcpSocket: {port: 9443}, periodSeconds: 1}}
    | .spec.installModes = [{type: "AllNamespaces", supported: true}]
    | [{apiGroups: [$group], apiVersions: ["v1"], resources: ["webhooktests"], operations: ["CREATE"]}] as $rules
    | .spec.webhookdefinitions = [
      {type: "ValidatingAdmissionWebhook", generateName: "vwebhooktest-v1.kb.io", webhookPath: "/validate", $rules},
      {type: "MutatingAdmissionWebhook", generateName: "mutate.\($group)", webhookPath: "/mutate", $rules},
      {type: "ConversionWebhook", generateName: "convert.\($group)", webhookPath: "/convert",
        conversionCRDs: ["webhooktests.\($group)"]}
      | . + {deploymentName: "webhook-operator", containerPort: 9443,
        admissionReviewVersions: ["v1"], sideEffects: "None"}]' \
    --arg image "$SERVER_IMAGE" --arg group "$group"
}
