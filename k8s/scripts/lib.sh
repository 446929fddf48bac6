# Sourced by every script: where things are, and the build tools.
set -euo pipefail
shopt -s inherit_errexit

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
SCRIPTS=$ROOT/k8s/scripts
TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/olm4j
SERVICES=(registry catalog-operator olm-operator packageserver)
MODULES=("${SERVICES[@]}" cli) # each makes one program
VERSION=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$ROOT/pom.xml")
# `make run` and `make test` build here, so that they never replace a native dist/.
JVM_DIST=$ROOT/target/dist
cd "$ROOT"

stage() { printf '\n==> %s\n' "$*" >&2; }
die() { echo "error: $*" >&2; exit 1; }
program_of() { if [[ $1 == cli ]]; then echo kubectl-olm; else echo "$1"; fi; }
testcluster() { "$ROOT/k8s/testcluster/testcluster" "$@"; }
kube() { testcluster exec kubectl "$@"; }

need_micromamba() {
  command -v micromamba >/dev/null ||
    die "micromamba is needed to fetch $1: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
}

# fetch FOLDER WHAT PACKAGE...: install conda-forge packages under the cache.
fetch() {
  stage "Fetching $2"
  need_micromamba "$2"
  rm -rf "${TOOLS:?}/$1"
  micromamba create -q -y -p "$TOOLS/$1" -c conda-forge "${@:3}" >&2
}

find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* "$TOOLS/jdk/lib/jvm"; do
    if [[ -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."-]' "$home/release"; then echo "$home"; return; fi
  done
  return 1
}

find_maven() {
  local mvn
  for mvn in "$(command -v mvn)" "$TOOLS/maven/bin/mvn"; do
    if [[ -x $mvn ]] && compgen -G "$(dirname "$(realpath "$mvn")")/../lib/maven-core-3.9.*" >/dev/null; then
      realpath "$mvn"
      return
    fi
  done
  return 1
}

# Puts JDK 25 and Maven 3.9 on the path, and fetches them if the machine has neither.
use_build_tools() {
  find_jdk >/dev/null || fetch jdk "JDK 25" openjdk=25
  find_maven >/dev/null || fetch maven "Maven 3.9" --no-deps maven=3.9.16
  JAVA_HOME=$(find_jdk)
  PATH=$JAVA_HOME/bin:$(dirname "$(find_maven)"):$PATH
  export JAVA_HOME PATH MAVEN_OPTS=${MAVEN_OPTS:--XX:TieredStopAtLevel=1 -XX:+UseSerialGC}
  export MAVEN_ARGS="-B -ntp ${MAVEN_ARGS:-}"
}

use_cluster_tools() {
  CLUSTER_TOOLS=${TESTCLUSTER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/testcluster${TESTCLUSTER_KUBERNETES:+-$TESTCLUSTER_KUBERNETES}}
  if [[ ! -e $CLUSTER_TOOLS/installed ]]; then
    stage "Fetching Kubernetes"
    need_micromamba Kubernetes
  fi
  testcluster install
  export CLUSTER_TOOLS PATH=$CLUSTER_TOOLS/bin:$PATH
}

# use_program NAME PACKAGE: puts a program from conda-forge on the path.
use_program() {
  [[ -x $TOOLS/${2/=/-}/bin/$1 ]] || fetch "${2/=/-}" "$1" "$2"
  export PATH=$TOOLS/${2/=/-}/bin:$PATH
}

use_cosign() { use_program cosign cosign=3.0.4; }
use_crane() { use_program crane crane=0.21.3; }
use_prometheus() { use_program prometheus prometheus=2.34.0; }
use_helm() { use_program helm "kubernetes-helm=${HELM_VERSION:-4.2.0}"; }

# Sets OLM4J_CORPUS, unpacking the archives of CORPUS_ARCHIVES if that folder exists.
use_corpus() {
  local from=${CORPUS_ARCHIVES:-$ROOT/../shared} to=$ROOT/target/corpus
  [[ ! ${OLM4J_CORPUS:-} && -d $from/corpus ]] || return 0
  if [[ ! -e $to/unpacked ]]; then
    mkdir -p "$to"
    tar -xJf "$from/corpus/catalog.tar.xz" -C "$to"
    tar -xJf "$from/corpus/bundles.tar.xz" -C "$to"
    touch "$to/unpacked"
  fi
  export OLM4J_CORPUS=$to
}

# fingerprint PATH...: a hash of the names and contents of the files there.
fingerprint() { find "$@" -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum | cut -d' ' -f1; }

# rebuild FOLDER FINGERPRINT CMD...: run CMD on an emptied FOLDER, unless that was done for the same inputs.
rebuild() {
  [[ $(cat "$1.inputs" 2>/dev/null) != "$2" || ! -d $1 ]] || return 0
  rm -rf "$1" "$1.inputs"
  mkdir -p "$1"
  "${@:3}"
  echo "$2" >"$1.inputs"
}

# The class path of the programs in the k8s module.
TOOL_CLASSES="$ROOT/k8s/target/k8s-$VERSION.jar:$ROOT/k8s/target/lib/*"
tool() { java "@$ROOT/k8s/image/java.args" -cp "$TOOL_CLASSES" "io.olm4j.k8s.$1" "${@:2}"; }
