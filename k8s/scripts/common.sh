# What deploy, undeploy and hand-back share. It ships beside them.

CSVS=clusterserviceversions.operators.coreos.com
SUBSCRIPTIONS=subscriptions.operators.coreos.com
RELEASES=releases.olm4j.io

stage() { printf '\n==> %s\n' "$*" >&2; }
die() { echo "error: $*" >&2; exit 1; }

require_cluster() {
  command -v kubectl >/dev/null || die "kubectl is not on the path"
  kubectl get --raw /version >/dev/null || die "kubectl cannot reach a cluster with the current kubeconfig"
}

# original_namespaces: prints each namespace that has a controller of the original OLM.
original_namespaces() {
  kubectl get deployments --all-namespaces -l 'app in (olm-operator,catalog-operator)' \
    -o jsonpath='{range .items[*]}{.metadata.namespace} {.spec.template.spec.containers[*].command[0]}{"\n"}{end}' |
    awk '/ \/bin\/(olm|catalog)( |$)/ { print $1 }' | sort -u
}

require_olm4j() {
  local original
  [[ $(kubectl get crd $CSVS --ignore-not-found -o name) ]] ||
    die "the CRD $CSVS does not exist, so olm4j is not installed in this cluster"
  original=$(original_namespaces)
  ! grep -qx olm <<<"$original" || die "the namespace olm has the original OLM, not olm4j"
}

# Returns once their pods have ended. Both implementations use these names.
stop_controllers() {
  kubectl -n olm delete deployments olm-operator catalog-operator --ignore-not-found --cascade=foreground --timeout=300s
}
