# The folders that become the layers of our images. docs/architecture.md describes the layout under /opt/olm4j.
# The C library and the shell come from this machine, or from the Debian root in SYSROOT.

SYSROOT=${SYSROOT:+$(realpath "$SYSROOT")}
JAVA_MODULES=java.se,jdk.httpserver,jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported,jdk.zipfs

packages() { dpkg-query --admindir="$SYSROOT/var/lib/dpkg" "$@"; }

# Sets ARCH, and where its loader, libraries and shell are.
use_platform() {
  command -v dpkg-query >/dev/null || die "the images take their C library from Debian or Ubuntu, and this is neither"
  if [[ $SYSROOT ]]; then ARCH=$(packages -Wf '${Architecture}' libc6); else ARCH=$(dpkg --print-architecture); fi
  case $ARCH in
    amd64) LOADER=lib64/ld-linux-x86-64.so.2 LIBRARIES=$SYSROOT/lib/x86_64-linux-gnu ;;
    arm64) LOADER=lib/ld-linux-aarch64.so.1 LIBRARIES=$SYSROOT/lib/aarch64-linux-gnu ;;
    *) die "images can be made for amd64 and arm64, not for $ARCH" ;;
  esac
  ROOTS=$ROOT/target/roots/$ARCH
  JAVA_RUNTIME=$ROOTS/runtime
  local prefix
  for prefix in "$SYSROOT" ${CLUSTER_TOOLS:+"$CLUSTER_TOOLS/deb"}; do
    BUSYBOX_LICENSE=$prefix/usr/share/doc/busybox-static/copyright
    BUSYBOX=$(PATH=$prefix/usr/bin:$prefix/bin type -P busybox) && [[ -e $BUSYBOX_LICENSE ]] && return
  done
  die "the images need a static shell: install the package busybox-static${SYSROOT:+ in $SYSROOT}, with its copyright file"
}

java_runtime() {
  local modules=()
  [[ ! $SYSROOT ]] || modules=("$SYSROOT"/usr/lib/jvm/java-25-*/jmods)
  [[ ! $SYSROOT || -d ${modules[0]} ]] || die "$SYSROOT lacks the package openjdk-25-jdk-headless"
  rebuild "$JAVA_RUNTIME" "$JAVA_MODULES $(fingerprint "$JAVA_HOME/release" "${modules[@]}")" link_java_runtime "${modules[@]}"
}

# link_java_runtime [JMODS]: an archive of classes can be made only by running the runtime.
link_java_runtime() {
  local source=(--generate-cds-archive)
  (($# == 0)) || source=(--module-path "$1")
  if (($# == 0)) && [[ ! -d $JAVA_HOME/jmods && $(jlink --help) != *"run-time image enabled"* ]]; then
    # jlink has nothing to link from, as in conda-forge's JDK.
    tar -C "$JAVA_HOME" -ch --exclude={src.zip,ct.sym,'classes_*.jsa'} bin/java conf legal lib release | tar -C "$JAVA_RUNTIME" -x
    return
  fi
  rmdir "$JAVA_RUNTIME"
  jlink --output "$JAVA_RUNTIME" --no-header-files --no-man-pages "${source[@]}" --add-modules "$JAVA_MODULES" >&2
}

# new_root NAME: empties $ROOTS/NAME, and prints it.
new_root() {
  rm -rf "${ROOTS:?}/$1"
  mkdir -p "$ROOTS/$1"/{bin,opt/olm4j}
  echo "$ROOTS/$1"
}

# add_command ROOT NAME COMMAND: images made by jib hold no links, so /bin/NAME is a script.
add_command() {
  printf '#!/bin/sh\nexec %s "$@"\n' "$3" >"$1/bin/$2"
  chmod +x "$1/bin/$2"
}

# add_package ROOT PACKAGE LICENSE LIBRARY...: copies a package's libraries and its terms, and lists it for the SBOM.
add_package() {
  local library
  for library in "${@:4}"; do install "$LIBRARIES/$library" "$1/opt/olm4j/system/"; done
  install -Dm 644 "$SYSROOT/usr/share/doc/$2/copyright" "$1/licenses/$2/copyright"
  list_component "$2" "$(packages -Wf '${Version}' "$2:$ARCH")" "$3" "deb/$DISTRIBUTION"
}

# list_component NAME VERSION LICENSE KIND
list_component() { printf '%s\t%s\t%s\t%s\n' "$@" >>"$ROOTS/components.tsv"; }

# base_root [jvm]: a shell, and the libraries that the programs load.
base_root() {
  local root applet DISTRIBUTION
  root=$(new_root base)
  DISTRIBUTION=$(sed -n 's/^ID=//p' "$SYSROOT/usr/lib/os-release")
  rm -f "$ROOTS/components.tsv"
  mkdir -p "$root"/{etc,opt/olm4j/system,licenses/common}
  mkdir "$root/tmp"
  echo 'hosts: files dns' >"$root/etc/nsswitch.conf"

  install "$BUSYBOX" "$root/opt/olm4j/sh"
  install "$BUSYBOX" "$root/bin/sh"
  for applet in cat cp env ls mkdir mv rm sleep; do add_command "$root" "$applet" "-a $applet /bin/sh"; done
  install -Dm 644 "$BUSYBOX_LICENSE" "$root/licenses/busybox-static/copyright"
  list_component busybox-static "$(grep -aom1 -P 'BusyBox v\S+ \(\w+ \K[^)]+' "$BUSYBOX" | sed -n 1p)" GPL-2.0-only "deb/$DISTRIBUTION"

  install -D "$LIBRARIES/${LOADER#*/}" "$root/$LOADER"
  add_package "$root" libc6 LGPL-2.1-or-later "${LOADER#*/}" lib{c.so.6,m.so.6,dl.so.2,pthread.so.0,rt.so.1}
  add_package "$root" zlib1g Zlib libz.so.1
  if [[ ${1:-} == jvm ]]; then
    add_package "$root" libstdc++6 "GPL-3.0-or-later WITH GCC-exception-3.1" libstdc++.so.6
    add_package "$root" libgcc-s1 "GPL-3.0-or-later WITH GCC-exception-3.1" libgcc_s.so.1
  fi
  # The copyright files refer to these.
  cp "$SYSROOT"/usr/share/common-licenses/{GPL-2,GPL-3,LGPL-2.1} "$root/licenses/common/"
}

# add_java_terms NAME HOME: the runtime that is linked into a native executable, or lies beside the jars.
add_java_terms() {
  cp -rL --no-preserve=mode "$2/legal/java.base" "$ROOTS/base/licenses/$1"
  list_component "$1" "$(sed -n 's/^JAVA_VERSION="\(.*\)"/\1/p' "$2/release")" "GPL-2.0-only WITH Classpath-exception-2.0" generic
}

java_root() {
  local root
  java_runtime
  base_root jvm
  add_java_terms openjdk "$JAVA_RUNTIME"
  root=$(new_root java)
  cp -a "$JAVA_RUNTIME" "$root/opt/olm4j/java"
  # Java finds its home from the file that was executed, which in a foreign image is the loader.
  install "$LIBRARIES/${LOADER#*/}" "$root/opt/olm4j/java/bin/loader"
}

# service_root SERVICE PROGRAM-FOLDER: /bin/SERVICE starts the program in /opt/olm4j/app.
service_root() {
  local root crd
  root=$(new_root "$1")
  cp -a "$2" "$root/opt/olm4j/app"
  cp k8s/image/java.args "$root/opt/olm4j/"
  install k8s/image/launch "$root/opt/olm4j/$1"
  add_command "$root" "$1" "/bin/sh /opt/olm4j/$1"
  case $1 in
    registry)
      add_command "$root" opm "/bin/sh /opt/olm4j/$1"
      install k8s/image/{grpc_health_probe,install-registry} "$root/bin/"
      mkdir "$root/database"
      ;;
    olm-operator) # for the chart's hook
      for crd in common/target/crds/*; do echo ---; cat "$crd"; done >"$root/opt/olm4j/crds.yaml"
      ;;
  esac
}
