# Publishes a tag such as v0.1.0. The work is done by the same make targets that run on any machine.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: make test

  build:
    strategy:
      matrix:
        include:
          - {name: linux-amd64, runner: ubuntu-24.04}
          - {name: linux-arm64, runner: ubuntu-24.04-arm}
          - {name: darwin-arm64, runner: macos-15}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: graalvm/setup-graalvm@v1
        with:
          distribution: mandrel
          java-version: "25"
          github-token: ${{ github.token }}
      - if: runner.os == 'macOS'
        name: Install the GNU tools that the scripts use
        run: |
          brew install bash coreutils findutils
          for tools in coreutils findutils; do echo "$(brew --prefix "$tools")/libexec/gnubin" >>"$GITHUB_PATH"; done
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y busybox-static zlib1g-dev
          make dist
      - run: make cli
      # An artifact loses file modes, and an archive keeps them.
      - run: tar -cf ${{ matrix.name }}.tar dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}.tar

  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
      packages: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Gather the builds
        run: |
          tar -xf linux-amd64.tar
          mkdir arm64
          tar -xf linux-arm64.tar -C arm64
          tar -xf linux-arm64.tar dist/release
          tar -xf darwin-arm64.tar dist/release
      - run: make combine WITH=arm64/dist
      - run: make release REGISTRY="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md dist/release/*
        env:
          GH_TOKEN: ${{ github.token }}
