#!/usr/bin/env bash
# bundle.sh BUILD FOLDER installs into FOLDER with the shared libraries that a bare Debian lacks, and their licences.
set -euo pipefail

build=$1 folder=$2
libraries=$folder/lib/sdfc licences=$folder/share/doc/sdfc/licences

# glibc and the GPU's driver belong to the machine. The driver also needs the machine's own C++ library and zlib, which
# an older copy here would hide; apt needs them too, so every Debian has them.
glibc='lib(c|m|mvec|dl|rt|pthread|resolv)\.so'
driver='lib(E?GL|OpenGL|gbm|drm|vulkan)'
shared_with_driver='lib(stdc\+\+|gcc_s|z)\.so'

cmake --install "$build" --prefix "$folder" --strip >/dev/null
mkdir "$libraries"
programs=("$folder/bin/sdfc")
[[ ! -e $folder/bin/sdfview ]] || programs+=("$folder/bin/sdfview")
needed=$(ldd "${programs[@]}" "$folder/lib/libsdfc.so" | awk '$2 == "=>" { print $1, $3 }' | sort -u |
  grep -vE "^($glibc|$driver|$shared_with_driver)")

echo "Each library in lib/sdfc is Debian's, with a new search path. \`apt source NAME=VERSION\` fetches its source." \
  >"$licences/SOURCES"
# shellcheck disable=SC2016
{
  while read -r name path; do
    cp -L "$path" "$libraries/$name"
    search='$ORIGIN'
    # The driver shares X11's libraries too. Ours serve only a machine with none, so that sdfview can say what to install.
    [[ $name != libglfw.* ]] || search=$(dirname "$path"):/usr/lib64:$search
    patchelf --set-rpath "$search" "$libraries/$name"

    package=$(dpkg-query --search "*$(realpath "$path" | sed 's,^/usr,,')" | cut -d: -f1)
    cp -L "/usr/share/doc/$package/copyright" "$licences/$package"
    dpkg-query --show --showformat "$name: \${source:Package}=\${source:Version}, see $package\n" \
      "$package:$(dpkg --print-architecture)" >>"$licences/SOURCES"
  done <<<"$needed"
  patchelf --set-rpath '$ORIGIN/../lib/sdfc' "${programs[@]}"
  patchelf --set-rpath '$ORIGIN/sdfc' "$(realpath "$folder/lib/libsdfc.so")"
}
# Debian's notices refer to these for the full texts.
cp -rL /usr/share/common-licenses "$licences"
