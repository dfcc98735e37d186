#!/usr/bin/env bash
# Gets Sori as a new user would, outside the checkout, then builds a game and runs it. `./dev adopt` builds what this
# needs. It takes any of: static, tarball, deb, source, dll.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r tests/install/{game,c_game} tests/data/formats/sweep.ogg "$scratch"
cp examples/from_c.c "$scratch/c_game/game.c"
cd "$scratch"
export SORI_AUDIO=off CMAKE_GENERATOR=Ninja
unset CMAKE_BUILD_TYPE

complain() { echo "adopt: $*" >&2 && exit 1; }
quietly() { "$@" >log 2>&1 || { cat log && complain "failed: $*"; }; }

# Takes a build folder, then options for CMake. The game must not need what only the tests and the programs do.
build_game() {
  quietly cmake --fresh -S game -B "$@" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_{GTest,rapidcheck,CLI11,SDL2}=ON
  quietly cmake --build "$1"
  quietly "$1/game" sweep.ogg
  if grep '"command".*game\.cpp' "$1/compile_commands.json" | grep -E ' -[WfODm]'; then
    complain "Sori gave the game compiler flags"
  fi
}

# Takes a build folder, then options for CMake.
build_c_game() {
  quietly cmake -S c_game -B "$@"
  quietly cmake --build "$1"
  quietly "$1/game" sweep.ogg
}

# Takes a prefix, and moves it to one with a space in its name, which it leaves in $prefix.
move_install() {
  prefix="$scratch/moved $way"
  mv "$1" "$prefix"
  if grep -rlP "([\"=; ]|-[IL])\Q$checkout\E" "$prefix"/lib*/{cmake,pkgconfig}; then
    complain "the install names the checkout"
  fi
  "$checkout/scripts/check_exports.sh" "$(find "$prefix" -type f -name 'libsori.*' -not -name '*.dll.a')"
}

# Leaves the compiler's flags for $prefix in $flags. It takes options for pkg-config, which escapes as a shell would.
ask_pkg_config() {
  # shellcheck disable=SC2162
  read -a flags <<<"$(PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config "$@" --cflags --libs sori)"
}

use_install() {
  move_install "$1"
  quietly "$prefix/bin/sori" info sweep.ogg
  build_game "$way-game" -DCMAKE_PREFIX_PATH="$prefix"
  build_c_game "$way-c-game" -DCMAKE_PREFIX_PATH="$prefix"

  ask_pkg_config
  quietly c++ -std=c++20 game/game.cpp "${flags[@]}" -o plain-game
  LD_LIBRARY_PATH=$(echo "$prefix"/lib*) quietly ./plain-game sweep.ogg
  quietly cc -std=c99 c_game/game.c "${flags[@]}" -o plain-c-game
  ask_pkg_config --static
  quietly cc -std=c99 c_game/game.c "${flags[@]}" -o plain-c-game
}

# Wine must be running.
use_dll() {
  local game
  move_install "$1"
  for game in game c_game; do
    quietly cmake -S $game -B "dll-$game" --toolchain "$checkout/cmake/toolchains/windows.cmake" \
      -Dsori_DIR="$prefix/lib/cmake/sori"
    quietly cmake --build "dll-$game"
    cp "$prefix/bin/libsori.dll" "dll-$game"
    quietly wine "dll-$game/game.exe" sweep.ogg
  done
  ask_pkg_config
  quietly x86_64-w64-mingw32-gcc-posix -std=c99 c_game/game.c "${flags[@]}" -o dll-c_game/plain-game.exe
  quietly wine dll-c_game/plain-game.exe sweep.ogg
}

for way in "$@"; do
  case $way in
    static)
      quietly cmake --install "$checkout/build" --component sori --prefix installed
      use_install installed
      ;;
    tarball)
      tar -xf "$checkout"/build-package/packages/sori-[0-9]*.tar.gz
      use_install sori-[0-9]*
      quietly cmake -S "$prefix/share/doc/sori/examples" -B examples -DCMAKE_PREFIX_PATH="$prefix"
      quietly cmake --build examples
      quietly examples/example_first_sound sweep.ogg
      ;;
    deb)
      dpkg-deb --extract "$checkout"/build-package/packages/sori_*.deb unpacked
      if dpkg-deb --field "$checkout"/build-package/packages/sori_*.deb Depends | grep -iE 'sdl|imgui|bullet|gtest'; then
        complain "the package depends on what only the stage or the tests need"
      fi
      use_install unpacked/usr
      ;;
    source)
      build_game fetched -DSORI_GIT="file://$checkout" -DSORI_COMMIT="$(git -C "$checkout" rev-parse HEAD)"
      build_game fetched -DSORI_FOLDER="$scratch/fetched/_deps/sori-src"
      ctest --test-dir fetched --show-only | grep -x 'Total Tests: 0' >/dev/null || complain "Sori added tests to the game"
      quietly cmake --install fetched --prefix game-install
      [[ $(find game-install -type f) == game-install/bin/game ]] || complain "Sori added to the game's install"
      # In the same folder again, so that the library is compiled once.
      build_c_game fetched --fresh -DSORI_FOLDER="$scratch/fetched/_deps/sori-src"
      ;;
    dll)
      quietly cmake --install "$checkout/build-dll" --prefix installed
      use_dll installed
      ;;
    *) complain "no way is named $way" ;;
  esac
  echo "adopt: $way works"
done
