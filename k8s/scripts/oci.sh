# Images for tests, made from folders with tar and jq, which is quicker than starting jib for each. The same files always give the same digest.

sha256() { sha256sum "$@" | cut -d' ' -f1; }

# make_layer FOLDER OUT: writes OUT/layer.tar.gz and OUT/diff-id.
make_layer() {
  tar -C "$1" -cf "$2/layer.tar" --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=a+rX .
  echo "sha256:$(sha256 "$2/layer.tar")" >"$2/diff-id"
  gzip -n "-${GZIP_LEVEL:-6}" "$2/layer.tar"
}

# add_blob LAYOUT FILE MEDIA-TYPE: prints the blob's descriptor.
add_blob() {
  local sum
  sum=$(sha256 "$2")
  ln -f "$2" "$1/blobs/sha256/$sum" 2>/dev/null || cp "$2" "$1/blobs/sha256/$sum"
  jq -n --arg mediaType "application/vnd.oci.image.$3" --arg digest "sha256:$sum" --argjson size "$(stat -c %s "$2")" \
    '{$mediaType, $digest, $size}'
}

# make_image LAYOUT NAME CONFIG-JSON LAYER...: writes an OCI image layout from the folders that make_layer filled.
make_image() {
  local layout=$1 name=$2 config=$3 layers=("${@:4}") layer
  rm -rf "$layout"
  mkdir -p "$layout/blobs/sha256"
  jq -Rn --argjson config "$config" --arg architecture "$(dpkg --print-architecture)" \
    '{$architecture, os: "linux", $config, rootfs: {type: "layers", diff_ids: [inputs]}}' \
    "${layers[@]/%//diff-id}" >"$layout/config"
  for layer in "${layers[@]}"; do add_blob "$layout" "$layer/layer.tar.gz" layer.v1.tar+gzip; done |
    jq -s --argjson config "$(add_blob "$layout" "$layout/config" config.v1+json)" \
      '{schemaVersion: 2, mediaType: "application/vnd.oci.image.manifest.v1+json", $config, layers: .}' >"$layout/manifest"
  add_blob "$layout" "$layout/manifest" manifest.v1+json | jq --arg name "$name" \
    '{schemaVersion: 2, manifests: [. + {annotations: {"org.opencontainers.image.ref.name": $name}}]}' >"$layout/index.json"
  echo '{"imageLayoutVersion": "1.0.0"}' >"$layout/oci-layout"
  rm "$layout"/{config,manifest}
}

# take_layers LAYOUT OUT: puts the layers of one of olm4j's images in OUT/0, OUT/1..., as make_layer would have.
take_layers() {
  local blobs=$1/blobs/sha256 manifest config i
  manifest=$blobs/$(jq -r '.manifests[0].digest[7:]' "$1/index.json")
  manifest=$blobs/$(jq -r --arg arch "$(dpkg --print-architecture)" '.manifests[] | select(.platform.architecture == $arch).digest[7:]' "$manifest")
  config=$blobs/$(jq -r '.config.digest[7:]' "$manifest")
  for i in $(jq '.layers | keys[]' "$manifest"); do
    mkdir -p "$2/$i"
    cp "$blobs/$(jq -r ".layers[$i].digest[7:]" "$manifest")" "$2/$i/layer.tar.gz"
    jq -r ".rootfs.diff_ids[$i]" "$config" >"$2/$i/diff-id"
  done
}
