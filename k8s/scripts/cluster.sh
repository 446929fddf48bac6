# The embedded cluster with olm4j and the sample operator's images in it.

source "$SCRIPTS/oci.sh"
source "$SCRIPTS/roots.sh"

can_run_pods() { [[ ${SIMULATE:-0} != 1 ]] && testcluster supports-pods; }
cluster_is_up() { testcluster env &>/dev/null; }

# Sets REGISTRY and OLM4J_SIMULATED for the cluster that is up.
use_cluster() {
  eval "$(testcluster env)"
  if [[ -e $TESTCLUSTER_DIR/simulated ]]; then
    REGISTRY=$(<"$TESTCLUSTER_DIR/simulated") OLM4J_SIMULATED=true
  else
    REGISTRY=registry.test:5000 OLM4J_SIMULATED=false
  fi
  export REGISTRY OLM4J_SIMULATED
}

start_cluster() {
  if cluster_is_up; then
    stage "Using the embedded cluster that is already up"
  elif can_run_pods; then
    stage "Starting an embedded Kubernetes cluster"
    testcluster up
  else
    stage "Starting an embedded Kubernetes API server"
    echo "Without real pods, workloads are simulated: olm4j runs as local processes." >&2
    testcluster up --api-only
    start_simulator
  fi
  use_cluster
}

start_simulator() {
  local port
  eval "$(testcluster env)"
  while port=$((32000 + RANDOM % 700)); [[ $(ss -Htan "sport = $port") ]]; do :; done
  echo "127.0.0.1:$port" >"$TESTCLUSTER_DIR/simulated"
  printf 'version: 0.1\nstorage: {filesystem: {rootdirectory: %s}}\nhttp: {addr: "127.0.0.1:%s"}\n' \
    "$TESTCLUSTER_DIR/registry" "$port" >"$TESTCLUSTER_DIR/registry.yaml"
  testcluster spawn registry docker-registry serve "$TESTCLUSTER_DIR/registry.yaml"
  testcluster spawn simulator "$JAVA_HOME/bin/java" "@$ROOT/k8s/image/java.args" -cp "$TOOL_CLASSES" \
    io.olm4j.k8s.simulator.Simulator "$DIST/bin" "$TESTCLUSTER_DIR"
  curl -fsS --noproxy '*' --retry 30 --retry-connrefused --retry-delay 1 -o /dev/null "http://127.0.0.1:$port/v2/" 2>/dev/null
}

deploy_olm4j() { INSECURE=1 DEFAULT_CATALOG=0 testcluster exec "$DIST/deploy"; }

sample_layers() {
  local name
  java_root
  install -D -t "$(new_root sample)/opt/olm4j/app" "k8s/target/k8s-$VERSION.jar" k8s/target/lib/*.jar
  for name in base java sample; do
    mkdir "$1/$name"
    GZIP_LEVEL=1 make_layer "$ROOTS/$name" "$1/$name"
  done
}

push_sample_operator() {
  local layers=target/sample-layers
  use_platform
  rebuild $layers "$(fingerprint "k8s/target/k8s-$VERSION.jar" k8s/target/lib "$JAVA_HOME/release" "$SCRIPTS"/{roots,cluster}.sh)" sample_layers $layers
  make_image target/sample greeter '{"User": "1001", "Env": ["PATH=/bin", "LD_LIBRARY_PATH=/opt/olm4j/system"],
    "Entrypoint": ["/opt/olm4j/java/bin/java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx64m", "-cp", "/opt/olm4j/app/*",
      "io.olm4j.k8s.sample.Greeter"]}' $layers/{base,java,sample}
  testcluster exec "$DIST/bin/registry" push --use-http target/sample "$REGISTRY/olm4j/greeter:1" >/dev/null
}
