# Turns the manifests into what one cluster needs, with the kustomize in kubectl. It ships beside deploy.

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
OBJECTS=$WORK/objects
mkdir "$OBJECTS" "$WORK/overlay"

# What an administrator may have set in a Deployment's spec. Deploying again leaves these as they are.
KEPT_FIELDS=(replicas strategy template.metadata.annotations
  template.spec.{affinity,dnsPolicy,hostNetwork,imagePullSecrets,nodeSelector,priorityClassName,tolerations,topologySpreadConstraints,volumes}
  'template.spec.containers[0].'{args,resources,volumeMounts})

# node_selector JSON: the same selector, for the architecture of the new images unless they have several.
node_selector() {
  local architecture others
  architecture=$(sed -n '/kubernetes.io\/arch: /{s/^ *//p;q}' "$here/olm.yaml")
  others=$(sed -E 's|"kubernetes.io/arch":"[^"]*",?||' <<<"${1:-{\}}")
  echo "{${architecture:+$architecture, }${others#\{}"
}

pointer() { sed 's/]//g; s/[.[]/\//g' <<<"$1"; }
set_field() { printf -- '- op: add\n  path: %s\n  value: %s\n' "$(pointer "$1")" "$2"; }

# keep_fields OBJECT SPEC-PATH [PATH...]: prints a JSON patch that carries the values in the cluster over.
keep_fields() {
  local container=$2.template.spec.containers[0] path value template live
  template="{$container.command[0]}{range $container.env[*]}{\"\\n\"}{.name} {@}{end}"
  for path in "${KEPT_FIELDS[@]/#/$2.}" "${@:3}"; do template+="{\"\\n\"}$path {$path}"; done
  live=$(kubectl -n "$NAMESPACE" get "$1" --ignore-not-found -o "jsonpath=$template")
  [[ ${live%%$'\n'*} == "/bin/${1#*/}" ]] || return 0 # absent, or the original OLM's
  while read -r path value; do
    case $path in
      *.args) set_field "$path" "$(sed -E 's/("--opmImage(=|","))[^"]*/\1$(OLM4J_REGISTRY_IMAGE)/' <<<"$value")" ;;
      *.nodeSelector) set_field "$path" "$(node_selector "$value")" ;;
      .*) [[ ! $value ]] || set_field "$path" "$value" ;;
      *) grep -qF "name: \"$path\"" "$here/olm.yaml" || set_field "$container.env.-" "$value" ;; # a variable of theirs
    esac
  done < <(tail -n +2 <<<"$live")
}

# patch KIND NAME: makes standard input a patch of the overlay.
patch() {
  cat >"$WORK/overlay/$2.yaml"
  [[ ! -s $WORK/overlay/$2.yaml ]] || echo "- {path: $2.yaml, target: {kind: $1, name: ${2%.*}}}" >>"$WORK/patches"
}

keep_administrators_settings() {
  local name packageserver=.spec.install.spec.deployments[0].spec
  for name in olm-operator catalog-operator; do keep_fields "deployment/$name" .spec | patch Deployment "$name"; done
  # Its port is in all of these.
  keep_fields $CSVS/packageserver "$packageserver" .spec.apiservicedefinitions \
    "$packageserver.template.spec.containers[0]."{ports,startupProbe,readinessProbe,livenessProbe} |
    patch ClusterServiceVersion packageserver
}

# set_insecure_registries HOST,...
set_insecure_registries() {
  patch Deployment catalog-operator.env <<END
apiVersion: apps/v1
kind: Deployment
metadata: {name: catalog-operator}
spec: {template: {spec: {containers: [{name: catalog-operator, env: [{name: OLM4J_INSECURE_REGISTRIES, value: "$1"}]}]}}}
END
}

# Writes one file for each object into $OBJECTS, for $NAMESPACE and with the images in IMAGES.
render() {
  local service
  cp -r "$here/kustomize" "$WORK/"
  {
    echo "resources: [../kustomize/base]"
    echo "configMapGenerator: [{name: olm4j-settings, behavior: merge, literals: [namespace=$NAMESPACE]}]"
    echo "components: [../kustomize/components/namespace]"
    echo "images:"
    for service in "${!IMAGES[@]}"; do
      echo "- {name: olm4j/$service, newName: '$(repository "$service")', newTag: '$VERSION', digest: '${IMAGES[$service]#*@}'}"
    done
    [[ ! -e $WORK/patches ]] || cat <(echo patches:) "$WORK/patches"
  } >"$WORK/overlay/kustomization.yaml"
  kubectl kustomize "$WORK/overlay" -o "$OBJECTS"
}

# Takes a NetworkPolicy out of $OBJECTS if somebody else's has its name. Ours are labelled. Those of the original OLM and
# of olm4j's first release are not, so where one of the two runs and none has the label, they are known by their names.
drop_policies_of_others() {
  local name label=app.kubernetes.io/part-of policies=(kubectl -n "$NAMESPACE" get networkpolicies -o name)
  [[ ! $FOUND || $("${policies[@]}" -l $label=olm4j) ]] || return 0
  for name in $("${policies[@]}" -l $label!=olm4j); do rm -f "$OBJECTS"/*_networkpolicy_"${name#*/}".yaml; done
}

# joined FILE...: one stream of documents.
joined() { awk 'FNR == 1 { print "---" } { print }' "$@"; }
