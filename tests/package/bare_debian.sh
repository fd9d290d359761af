#!/usr/bin/env bash
# bare_debian.sh RELEASE tries a release's archive and .deb as a new user would. It installs packages, so run it as
# root in a minimal Debian that you will throw away, such as a container.
set -euxo pipefail

release=$(realpath "$1")
(cd "$release" && sha256sum --check SHA256SUMS)
cd "$(mktemp -d)"
export DEBIAN_FRONTEND=noninteractive

compiles() {
  "$1/bin/sdfc" "$1/share/sdfc/examples/blob.sdf" -o blob.glsl
  grep -q mainImage blob.glsl
  # A ball goes out as a mesh and comes in again, 1 from this point.
  "$1/bin/sdfc" mesh -e 'sphere(1)' -o ball.stl
  [[ $(echo 0 2 0 | SDFC_CACHE='' "$1/bin/sdfc" eval -e 'mesh("ball.stl")') =~ ^(0\.9|1\.0|1$) ]]
  [[ $(echo 0 0 0 | "$1/bin/sdfc" eval -e 'text("I").extrude(1)') == -* ]]
}

draws() {
  for scene in logo melt; do
    "$1/bin/sdfview" "$1/share/sdfc/examples/$scene.sdf" --size 320x180 -o $scene.png
    # A blank picture is far smaller.
    (($(stat -c %s $scene.png) > 10000))
  done
}

asks_for_packages() {
  local status=0
  archive/bin/sdfview archive/share/sdfc/examples/blob.sdf -o blob.png 2>complaint || status=$?
  ((status == 1))
  read -ra packages < <(sed -n 's/.*apt install \([a-z0-9 -]*\).*/\1/p' complaint)
}

add() { apt-get install -y -qq --no-install-recommends "$@" >/dev/null; }

mkdir archive
tar -xzf "$release"/sdfc-*-linux-*.tar.gz -C archive --strip-components=1
compiles archive

# With no GL, or half of it, the viewer says what to install, and that must be enough.
asks_for_packages
apt-get update -qq
add libegl1 libgl1-mesa-dri
asks_for_packages
add "${packages[@]}"
draws archive

if [[ $(</etc/debian_version) == 12.* ]]; then
  add "$release"/*.deb
  compiles /usr
  draws /usr
fi
