#!/usr/bin/env bash
# Builds the libraries that the cross builds need, from Debian's source packages, into build-cross/. It takes the name
# of a file in cmake/toolchains/. Nothing outside build-cross/ changes, and a library that is built is not built again.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=$1
toolchain=$PWD/cmake/toolchains/$platform.cmake
root=$PWD/build-cross/$platform
sources=$PWD/build-cross/sources
apt=(apt-get -qq -o "Dir::Etc::SourceList=$sources/debian.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$sources/lists" -o "Dir::Cache=$sources" -o "APT::Sandbox::User=$(id -un)")

# Unpacks a source package, from the mirror that this machine has its programs from.
fetch() {
  if [[ ! -d $sources/$1 ]]; then
    mkdir -p "$sources/lists/partial"
    # shellcheck disable=SC1091,SC2016
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' \
      "Release: $(. /etc/os-release && echo "$VERSION_CODENAME")" | sort -u >"$sources/debian.list"
    compgen -G "$sources/lists/*Sources*" >/dev/null || "${apt[@]}" update
    (cd "$sources" && "${apt[@]}" source --download-only "$1" && dpkg-source -q --no-check -x "$1"_*.dsc "$1")
  fi
}

# Takes a source package, then options for CMake.
library() {
  local tree=build-cross/trees/$platform-$1
  [[ ! -f $tree/installed ]] || return 0
  echo "dev: building $1 for $platform"
  fetch "$1"
  mkdir -p "$tree"
  {
    cmake -S "$sources/$1" -B "$tree" -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 \
      -DCMAKE_INSTALL_PREFIX="$root" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_INCLUDEDIR=include \
      -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}" &&
      cmake --build "$tree" --target install
  } >"$tree/log" 2>&1 || { tail -n 40 "$tree/log" && return 1; }
  touch "$tree/installed"
}

# These two are only headers, and the same on every platform.
mkdir -p "$root/include" "$root/share/cmake" "$sources"
cp -pru /usr/include/{tl,nlohmann} "$root/include"
cp -pru /usr/share/cmake/{tl-expected,nlohmann_json} "$root/share/cmake"
ln -sfn /usr/src/googletest "$sources/googletest"

library fmtlib -DFMT_TEST=OFF -DFMT_DOC=OFF
library highway -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF
library kissfft -DKISSFFT_STATIC=ON -DKISSFFT_TEST=OFF -DKISSFFT_TOOLS=OFF
library libebur128
library libsndfile -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DENABLE_EXTERNAL_LIBS=OFF -DENABLE_MPEG=OFF -DENABLE_CPACK=OFF
library libogg -DINSTALL_DOCS=OFF
library libvorbis
library flac -DBUILD_CXXLIBS=OFF -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DBUILD_DOCS=OFF -DINSTALL_MANPAGES=OFF \
  -DWITH_ASM=OFF -DWITH_STACK_PROTECTOR=OFF -DWITH_FORTIFY_SOURCE=OFF
library googletest
library rapidcheck -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DRC_ENABLE_GTEST=ON

# libFLAC's headers take it for a DLL unless told otherwise, and its pkg-config file does not tell them.
sed -i '/^Cflags/{/NO_DLL/!s/$/ -DFLAC__NO_DLL/}' "$root/lib/pkgconfig/flac.pc"
