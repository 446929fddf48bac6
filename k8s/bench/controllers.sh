# Sourced by the benchmarks that run both controllers of either implementation in the cluster of cluster.yaml,
# and count their writes.
CONTROLLERS=(olm-operator catalog-operator)
WORK=$(mktemp -d)
export TESTCLUSTER_DIR=$WORK/cluster TESTCLUSTER_AUDIT=writes
export TESTCLUSTER_CACHE=${TESTCLUSTER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/testcluster}
trap '"$TESTCLUSTER" down >/dev/null; rm -rf "$WORK"' EXIT

kube() { "$TESTCLUSTER" exec kubectl "$@"; }
audit_length() { wc -l <"$TESTCLUSTER_DIR/audit.log"; }

# controller NAME CMD...: a daemon that acts as the account of its name, by which the audit log tells it apart.
controller() {
  local config=$WORK/$1.kubeconfig
  cp "$TESTCLUSTER_DIR/kubeconfig" "$config"
  kube --kubeconfig "$config" config set-credentials "$1" --token "$(kube -n olm create token "$1" --duration 6h)" >/dev/null
  kube --kubeconfig "$config" config set-context --current --user "$1" >/dev/null
  "$TESTCLUSTER" spawn "$1" env KUBECONFIG="$config" QUARKUS_HTTP_PORT=0 QUARKUS_HTTP_SSL_PORT=0 "${@:2}"
}

# prepare_cluster [HOST]: creates the CRDs and the objects of cluster.yaml, and has opm serve $WORK/catalog at HOST.
prepare_cluster() {
  local port
  port=$(free_port)
  "$TESTCLUSTER" spawn opm "$REFERENCE/opm" serve "$WORK/catalog" -p "$port" --cache-dir "$TESTCLUSTER_DIR/opm" \
    --cache-enforce-integrity=false --termination-log /dev/null --pprof-addr=
  kube create -f "$DIST/crds.yaml" >/dev/null
  kube wait --for condition=Established -f "$DIST/crds.yaml" >/dev/null
  await opm "$TESTCLUSTER_DIR/logs/opm.log" "$TESTCLUSTER" exec grpcurl -plaintext "127.0.0.1:$port" api.Registry/ListPackages
  sed "s/127.0.0.1:50051/${1:-127.0.0.1}:$port/" "$BENCH_DIR/cluster.yaml" | kube create -f - >/dev/null
}

controllers_work() {
  [[ $(kube -n olm get catalogsource corpus -o 'jsonpath={.status.connectionState.lastObservedState}') == READY &&
    $(kube -n operators get operatorgroup global-operators -o 'jsonpath={.status.lastUpdated}') ]]
}

# each FUNCTION [ARGUMENT]: what the function says of each controller's process, as a JSON object.
each() {
  local name
  for name in "${CONTROLLERS[@]}"; do echo "{\"$name\": $("$1" "$(pid_of "$name")" "${@:2}")}"; done | jq -s add
}

# cpu_seconds_since BEFORE: for each controller, since `each cpu_seconds` said this.
cpu_seconds_since() { each cpu_seconds | jq --argjson before "$1" 'with_entries(.value -= $before[.key])'; }

# writes_since LINE: the controllers' write requests, refused ones and those to leases included.
writes_since() {
  head -n "$(audit_length)" "$TESTCLUSTER_DIR/audit.log" | tail -n "+$(($1 + 1))" | { grep -F system:serviceaccount:olm: || true; } |
    jq -r '(.user.username | capture("^system:serviceaccount:olm:(?<name>(olm|catalog)-operator)$").name) as $controller
      | [.requestReceivedTimestamp, $controller, .verb, (.objectRef | [.resource, .subresource // empty] | join("/")),
        .responseStatus.code, .objectRef.namespace, .objectRef.name] | @tsv'
}

work_since() { writes_since "$1" | awk '$4 != "leases"'; }

settled() {
  local before
  before=$(audit_length)
  sleep 6
  [[ -z $(work_since "$before") ]]
}

# create COUNT JQ-FILTER: creates the objects that the filter makes of each number below COUNT.
create() {
  jq -n 'def namespace: {apiVersion: "v1", kind: "Namespace", metadata: {name: "bench-\(.)"}};
    def group: {apiVersion: "operators.coreos.com/v1", kind: "OperatorGroup",
      metadata: {name: "group", namespace: "bench-\(.)"}, spec: {targetNamespaces: ["bench-\(.)"]}};
    def subscription($namespace): {apiVersion: "operators.coreos.com/v1alpha1", kind: "Subscription",
      metadata: {name: "operator\(.)", $namespace}, spec: {name: "operator\(.)", source: "corpus", sourceNamespace: "olm"}};
    range('"$1) | $2" | kube create --validate=false -f - >/dev/null
}

# figure_row TITLE FIRST SECOND JQ-FILTER [TARGET]: a row of the figures in two folders of results.
figure_row() {
  row "$1" "$(jq "($4) // empty" "$RESULTS/$2/figures.json")" "$(jq "($4) // empty" "$RESULTS/$3/figures.json")" "${5:-}"
}
