# Sourced by the benchmarks: messages, waiting, and what a process has used.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

BENCH_DIR=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
TESTCLUSTER=$BENCH_DIR/../testcluster/testcluster

die() { echo "bench/${0##*/}: $*" >&2; exit 2; }
say() { echo "== $*" >&2; }
calculate() { awk "BEGIN {print ($1)}"; }

need_files() {
  local file
  for file; do [[ -e $file ]] || die "$file does not exist"; done
}

free_port() {
  local candidate
  while candidate=$((10000 + RANDOM % 9000)); [[ $(ss -Htan "sport = $candidate") ]]; do :; done
  echo "$candidate"
}

# pid_of DAEMON: of what `testcluster spawn` started.
pid_of() { cut -d' ' -f1 "$TESTCLUSTER_DIR/pids/$1"; }

# cpu_ticks PID: user and system time, in units of `getconf CLK_TCK`.
cpu_ticks() { sed 's/.*) //' "/proc/$1/stat" | awk '{print $12 + $13}'; }
cpu_seconds() { calculate "$(cpu_ticks "$1") / $(getconf CLK_TCK)"; }

# memory_mib PID FIELD: a field of the process's status, such as RssAnon or VmHWM.
memory_mib() { awk -v field="$2:" '$1 == field {printf "%.1f", $2 / 1024}' "/proc/$1/status"; }

# await WHAT LOG CMD...: repeats CMD for up to PATIENCE seconds, and then shows the end of the file LOG.
await() {
  local deadline=$((SECONDS + PATIENCE))
  until "${@:3}" &>/dev/null; do
    ((SECONDS < deadline)) || die "gave up waiting for $1:"$'\n'"$(tail "$2")"
    sleep 0.5
  done
}

median() { printf '%s\n' "$@" | sort -g | sed -n "$((($# + 1) / 2))p"; }

# median_seconds COUNT CMD...: the function that BEFORE_EACH names runs outside the clock.
median_seconds() {
  local round begin times=()
  for ((round = 0; round < $1; round++)); do
    "${BEFORE_EACH:-true}"
    begin=$EPOCHREALTIME
    "${@:2}"
    times+=("$(calculate "$EPOCHREALTIME - $begin")")
  done
  median "${times[@]}"
}

# Becomes 1 when a row misses its target.
missed=0

heading() { printf '\n| %s | %s | %s | Ratio | Target |\n|---|--:|--:|--:|---|\n' "$@"; }

# row TITLE FIRST SECOND [TARGET]: the target is awk over `first`, `second` and `ratio`, which is second / first.
row() {
  awk -v title="$1" -v first="$2" -v second="$3" -v target="${4:-}" '
    function shown(value) { return value == "" ? "" : sprintf(value < 100 ? "%.3g" : "%.0f", value) }
    BEGIN {
      ratio = first ? second / first : 0
      met = '"${4:-1}"'
      printf "| %s | %s | %s | %s | %s |\n", title, shown(first), shown(second), ratio ? shown(ratio) : "",
        target (met ? "" : ", MISSED")
      exit !met
    }' || missed=1
}

# start_image_registry VARIABLE FOLDER: starts one as a job on loopback, and sets the variable to its address.
start_image_registry() {
  printf -v "$1" '127.0.0.1:%s' "$(free_port)"
  echo "{version: 0.1, log: {level: error, accesslog: {disabled: true}}, http: {addr: '${!1}'},
    storage: {filesystem: {rootdirectory: $2}}}" >"$2.yaml"
  docker-registry serve "$2.yaml" &>"$2.log" &
  await "the image registry" "$2.log" curl -fs --noproxy '*' "http://${!1}/v2/"
}
