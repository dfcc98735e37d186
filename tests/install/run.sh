#!/usr/bin/env bash
# Gets Sori as a new user would, outside the checkout, then builds a game and runs it. `./dev adopt` builds what this
# needs. It takes any of: static, tarball, deb, source.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r tests/install/{game,c_game} tests/data/formats/sweep.ogg "$scratch"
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

# Takes a prefix, which it moves first.
use_install() {
  local prefix="$scratch/moved $way" flags
  mv "$1" "$prefix"
  if grep -rlP "([\"=; ]|-[IL])\Q$checkout\E" "$prefix"/lib*/{cmake,pkgconfig}; then
    complain "the install names the checkout"
  fi
  "$checkout/scripts/check_exports.sh" "$(find "$prefix" -type f -name 'libsori.*')"
  quietly "$prefix/bin/sori" info sweep.ogg
  build_game "$way-game" -DCMAKE_PREFIX_PATH="$prefix"

  # pkg-config escapes spaces as a shell would.
  # shellcheck disable=SC2162
  read -a flags <<<"$(PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config --cflags --libs sori)"
  quietly c++ -std=c++20 game/game.cpp "${flags[@]}" -o plain-game
  LD_LIBRARY_PATH=$(echo "$prefix"/lib*) quietly ./plain-game sweep.ogg

  quietly cmake -S c_game -B "$way-c-game" -DCMAKE_PREFIX_PATH="$prefix"
  quietly cmake --build "$way-c-game"
  quietly "$way-c-game/game" sweep.ogg
  quietly cc -std=c99 "$prefix/share/doc/sori/examples/from_c.c" "${flags[@]}" -o plain-c-game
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
      quietly cmake -S "moved $way/share/doc/sori/examples" -B examples -DCMAKE_PREFIX_PATH="$scratch/moved $way"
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
      ;;
    *) complain "no way is named $way" ;;
  esac
  echo "adopt: $way works"
done
