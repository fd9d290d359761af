#!/usr/bin/env bash
# check.sh install|archives|bundle|fetch BUILD uses sdfc as another project would, from a folder outside the checkout.
set -euxo pipefail

mode=$1 build=$2
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d -t "sdfc package-XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

fails() { if "$@"; then return 1; fi; }

consume() {
  rm -rf consumer out
  cp -r "$root/tests/package/consumer" .
  # The depfiles of GNU ld, which CMake reads from 3.27 on, split a path at its space, so each build would link again.
  cmake -S consumer -B out -G Ninja -DCMAKE_LINK_DEPENDS_USE_LINKER=OFF "$@"
  cmake --build out
  out/app >printed
  grep -q mainImage printed
  grep -q 'bad.sdf:1:1: error' printed
  grep -q '0\.375' out/shaders/scene.glsl
  grep -q '0\.625' out/shaders/scene.glsl
  spirv-val out/shaders/scene.spv

  fails ctest --test-dir out
  SDFC_UPDATE_GOLDEN=1 ctest --test-dir out
  ctest --test-dir out

  # The depfile makes a changed import, and nothing else, compile the scene again.
  cmake --build out >printed
  grep -q 'no work to do' printed
  echo 'let size = 0.875' >consumer/size.sdf
  cmake --build out
  grep -q '0\.875' out/shaders/scene.glsl
  fails ctest --test-dir out --output-on-failure >printed
  grep -q '^+.*0\.875' printed
}

case $mode in
  install)
    cmake --install "$build" --prefix "$work/first"
    mv first moved
    cmp "$root/LICENSE" moved/share/doc/sdfc/LICENSE
    moved/bin/sdfc check moved/share/sdfc/examples/blob.sdf
    consume -DCMAKE_PREFIX_PATH="$work/moved"
    ;;
  archives)
    cpack --config "$build/CPackConfig.cmake" -B "$work/packages"
    dpkg-deb --field packages/*.deb Depends | grep libfmt
    dpkg-deb --extract packages/*.deb deb
    cmp "$root/LICENSE" deb/usr/share/doc/sdfc/LICENSE
    consume -DCMAKE_PREFIX_PATH="$work/deb/usr"
    mkdir tar
    tar -xf packages/*.tar.gz -C tar --strip-components=1
    cmp "$root/LICENSE" tar/share/doc/sdfc/LICENSE
    consume -DCMAKE_PREFIX_PATH="$work/tar"
    ;;
  bundle)
    "$root/cmake/bundle.sh" "$build" first
    mv first moved
    fails compgen -G 'moved/lib/sdfc/lib[cm].so*'
    fails compgen -G 'moved/lib/sdfc/lib*GL*'
    test -s moved/share/doc/sdfc/licences/glslang-dev
    compgen -G 'moved/share/doc/sdfc/licences/libharfbuzz*'
    # Every library is the bundle's own or one that every Debian has. The system's X11 comes first, if there is one.
    for file in moved/bin/sdf{c,view} moved/lib/libsdfc.so; do
      [[ $file != */sdfview || -e $build/bin/sdfview ]] || continue
      ldd "$file" >libraries
      grep -qF "$work/moved/" libraries
      while read -r name _ path; do
        case $name in
          lib[cmz].so.* | libdl.so.* | libpthread.so.* | libstdc++.so.* | libgcc_s.so.*) ;;
          libX* | libxcb.* | libbsd.* | libmd.*) test -f "moved/lib/sdfc/$name" ;;
          *) [[ $path == "$work/moved/"* ]] ;;
        esac
      done < <(grep -F '=>' libraries)
    done
    moved/bin/sdfc check moved/share/sdfc/examples/logo.sdf
    if [[ -e $build/bin/sdfview ]]; then
      moved/bin/sdfview moved/share/sdfc/examples/blob.sdf --size 32x32 -o blob.png
      file blob.png | grep 'PNG image data, 32 x 32'
    fi
    consume -DCMAKE_PREFIX_PATH="$work/moved"
    ;;
  fetch)
    # A repository of the files as they are now, without the viewer's, which must not be needed.
    mkdir -p repository/runtime
    cp -r "$root/runtime/web" repository/runtime
    cp -r "$root"/{CMakeLists.txt,cmake,compiler,grammar} repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m Snapshot
    # With no build type the library is not optimized, which halves its build.
    consume -DSDFC_GIT="file://$work/repository" -DCMAKE_BUILD_TYPE=
    fails grep -iE 'epoxy|glfw|imgui' out/CMakeCache.txt
    ;;
  *) exit 2 ;;
esac
