# What push, deploy, undeploy and hand-back share. It ships beside them.

CSVS=clusterserviceversions.operators.coreos.com
SUBSCRIPTIONS=subscriptions.operators.coreos.com
GROUPS_KIND=operatorgroups.operators.coreos.com
RELEASES=releases.olm4j.io
SERVICES=(registry catalog-operator olm-operator packageserver)
VERSION=$(sed -n 's/^ *olm.version: "\?\([^"]*\)"\?$/\1/p' "$here/olm.yaml")

stage() { printf '\n==> %s\n' "$*" >&2; }
die() { echo "error: $*" >&2; exit 1; }

require_cluster() {
  command -v kubectl >/dev/null || die "kubectl is not on the path"
  kubectl get --raw /version >/dev/null || die "kubectl cannot reach a cluster with the current kubeconfig"
}

has_crd() { [[ $(kubectl get crd "$1" --ignore-not-found -o name) ]]; }

# Sets NAMESPACE to where either implementation is or was, and FOUND to olm4j, original or nothing.
find_installation() {
  local controllers places
  controllers=$(kubectl get deployments --all-namespaces -l 'app in (olm-operator,catalog-operator)' -o jsonpath='{range .items[*]}
{.metadata.namespace} {.spec.template.spec.containers[*].command[0]} {.metadata.annotations.meta\.helm\.sh/release-name}{end}' |
    awk '/ \/bin\/(olm|catalog) / { print $1, "original" }
         / \/bin\/(olm|catalog)-operator / { print $1, "olm4j", ($NF ~ /^\// ? "" : $NF) }' | sort -u)
  places=$(cut -d' ' -f1 <<<"$controllers" | uniq)
  if [[ ! $places && ! ${OLM_NAMESPACE:-} ]] && has_crd $GROUPS_KIND; then
    places=$(kubectl get $GROUPS_KIND --all-namespaces --field-selector metadata.name=olm-operators \
      -o jsonpath='{range .items[*]}{.metadata.namespace}{"\n"}{end}')
  fi
  [[ $places != *$'\n'* ]] || die "OLM is, or was, in several namespaces: ${places//$'\n'/, }.
Delete the Deployments olm-operator and catalog-operator in all but one, and name that one with OLM_NAMESPACE."
  NAMESPACE=${OLM_NAMESPACE:-${places:-olm}}
  [[ ${places:-$NAMESPACE} == "$NAMESPACE" ]] || die "OLM runs in the namespace $places, not in $NAMESPACE, and two would fight"
  [[ $NAMESPACE =~ ^[a-z0-9]([a-z0-9-]*[a-z0-9])?$ ]] || die "OLM_NAMESPACE is not the name of a namespace: $NAMESPACE"
  FOUND=
  [[ $controllers != *" olm4j"* ]] || FOUND=olm4j
  [[ $controllers != *" original"* ]] || FOUND=original
  HELM_RELEASE=$(awk '$3 { print $3; exit }' <<<"$controllers")
}

require_olm4j() {
  has_crd $CSVS || die "the CRD $CSVS does not exist, so olm4j is not installed in this cluster"
  find_installation
  [[ $FOUND != original ]] || die "the namespace $NAMESPACE has the original OLM, not olm4j"
}

# refuse_helm_release REMEDY
refuse_helm_release() { [[ ! $HELM_RELEASE ]] || die "olm4j belongs to the Helm release $HELM_RELEASE in $NAMESPACE: $1"; }

# Returns once their pods have ended. Both implementations use these names.
stop_controllers() {
  kubectl -n "$NAMESPACE" delete deployments olm-operator catalog-operator --ignore-not-found --cascade=foreground --timeout=300s
}

# repository SERVICE: Docker Hub has no nested repositories. The chart has the same rule.
repository() {
  local separator=/
  [[ ${FLAT:-0} != 1 && ! $REGISTRY/ =~ ^(([a-z0-9-]+\.)?docker\.io)/ ]] || separator=-
  echo "$REGISTRY/olm4j$separator$1"
}

require_registry() {
  [[ ${REGISTRY:-} =~ ^[][A-Za-z0-9.:-]+(/[a-z0-9._-]+)*$ && ${REGISTRY%%/*} =~ [.:]|^localhost$ ]] ||
    die "set REGISTRY=host[:port][/path] to an image registry that the cluster can pull from, such as docker.io/ACCOUNT"
}

# Fills IMAGES with each service's image, pinned to its digest.
declare -A IMAGES
push_images() {
  local service flags=()
  [[ ${INSECURE:-0} != 1 ]] || flags=(--use-http)
  for service in "${SERVICES[@]}"; do
    IMAGES[$service]=$(repository "$service"):$VERSION
    IMAGES[$service]+=@$("$here/bin/registry" push "${flags[@]}" "$here/images/$service" "${IMAGES[$service]}")
    echo "${IMAGES[$service]}"
  done
}
