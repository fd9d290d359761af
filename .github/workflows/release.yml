# Makes a release from a tag such as v0.1.0, and puts its site on Pages. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: release

jobs:
  build:
    runs-on: ubuntu-24.04
    # The programs run on no glibc that is older than the one they were built with.
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git bzip2
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Check the tag, build and pack
        run: ./dev release "$GITHUB_REF_NAME"
        env:
          SDFC_CMAKE_OPTIONS: -DSDFC_UNITY=ON
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: |
            build/release/sdfc*
            build/release/SHA256SUMS
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/release/site

  try:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        debian: [12, 13]
    container: debian:${{ matrix.debian }}-slim
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: downloads
          path: downloads
      - run: tests/package/bare_debian.sh downloads

  publish:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: downloads
          path: downloads
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag --title "sdfc ${GITHUB_REF_NAME#v}" --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: "[What changed](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/CHANGELOG.md)"

  pages:
    needs: publish
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
