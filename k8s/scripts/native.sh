# Native executables, kept in target/native while their sources and their compiler are unchanged.

choose_native_builder() {
  if [[ ${GRAALVM_HOME:-} ]]; then
    [[ -x $GRAALVM_HOME/bin/native-image ]] || die "GRAALVM_HOME is $GRAALVM_HOME, which has no bin/native-image"
    NATIVE_FLAGS=(-Dquarkus.native.container-build=false)
  elif docker info &>/dev/null || podman info &>/dev/null; then
    NATIVE_FLAGS=(-Dquarkus.native.container-build=true)
  else
    die "a native build needs Mandrel or GraalVM for JDK 25 (set GRAALVM_HOME), or a running Docker or Podman.
'make dist MODE=jvm' needs neither."
  fi
}

# One that is upgraded in place keeps its path, but not its version.
compiler_identity() { [[ ! ${GRAALVM_HOME:-} ]] || { realpath "$GRAALVM_HOME" && "$GRAALVM_HOME/bin/native-image" --version; }; }

# The JDK whose terms go with the executables. A builder in a container has those of any JDK 25.
native_runtime_home() { if [[ -d ${GRAALVM_HOME:-}/legal ]]; then echo "$GRAALVM_HOME"; else echo "$JAVA_HOME"; fi; }

build_native() {
  stage "Compiling $1 to a native executable (this takes minutes)"
  mvn -q -pl "$1" -am package -DskipTests -Dquarkus.native.enabled=true "${NATIVE_FLAGS[@]}"
  install "$1/target/$1-$VERSION-runner" "target/native/$1/$(program_of "$1")"
  find "$1/target" -maxdepth 1 \( -name '*.so' -o -name '*.dylib' \) -exec install -t "target/native/$1" {} +
}

# native_programs FOLDER MODULE...
native_programs() {
  local service compiler
  choose_native_builder
  compiler=$(compiler_identity)
  for service in "${@:2}"; do
    rebuild "target/native/$service" \
      "$compiler $(fingerprint pom.xml {common,"$service"}/{pom.xml,src/main} -path '*/src/main/kubernetes' -prune -o)" \
      build_native "$service"
    cp -lf "target/native/$service"/* "$1/" 2>/dev/null || cp -f "target/native/$service"/* "$1/"
  done
}
