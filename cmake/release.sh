#!/usr/bin/env bash
# release.sh BUILD packs a finished native and web build into BUILD/release. A failure leaves that folder as it was.
set -euo pipefail
umask 022

here=$(dirname "$(realpath "$0")") build=$(realpath "$1")
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
npm_package=npm/sdfc-$version.tgz extension=vscode/sdfc.vsix
for part in bin/sdfc bin/sdfview libsdfc.so "$npm_package" "$extension" web/index.html web/manual/index.html; do
  if [[ ! -e $build/$part ]]; then
    echo "release: $build/$part is missing; \`./dev release\` builds it" >&2
    exit 1
  fi
done

# Beside its place, so that it moves there at once.
work=$(mktemp -d "$build/release.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir release

# archive FOLDER
archive() { tar --sort=name --owner=0 --group=0 --numeric-owner -czf "release/$1.tar.gz" "$1"; }

programs=sdfc-$version-linux-$(uname -m)
"$here/bundle.sh" "$build" "$programs"
archive "$programs"

cpack --config "$build/CPackConfig.cmake" -G DEB -B "$work/deb" >&2
cp deb/*.deb "$build/$npm_package" "$build/$extension" release

site=sdfc-$version-site
cp -rL "$build/web" "$site"
archive "$site"

(cd release && sha256sum -- *) >SHA256SUMS
mv SHA256SUMS release
mv "$site" release/site

[[ ! -e $build/release ]] || mv "$build/release" replaced
mv release "$build/release"
du -sh "$build"/release/*
