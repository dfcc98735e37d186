#!/usr/bin/env bash
# Checks sori-stage's exit codes and output files, with no display. Takes the program's path.
set -euxo pipefail
stage=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
export SDL_VIDEODRIVER=dummy SORI_AUDIO=off

# Takes the expected status, a part of the expected message, and the arguments.
fails() {
  local status=0
  "$stage" "${@:3}" 2>err || status=$?
  ((status == $1))
  grep -F -e "$2" err
}

"$stage" rhythm --seconds 0.51 --record a.wav --screenshot a.png
[[ $(soxi -r a.wav) == 48000 && $(soxi -c a.wav) == 2 && $(soxi -s a.wav) == 24480 && -s a.png ]]
"$stage" --record b.wav --screenshot b.png rhythm --seconds 0.51
cmp a.wav b.wav
cmp a.png b.png

fails 2 juggler juggler
fails 2 nan --seconds nan
fails 2 0.01 pattern --speed 0.001 --seconds 1
fails 2 empty pattern "" --seconds 1
fails 2 .png --seconds 1 --screenshot a.jpg
fails 1 --seconds --record a.wav
fails 1 missing.xml shooter missing.xml --seconds 1 --record a.wav --screenshot a.png
fails 1 nowhere/a.png --seconds 1 --record a.wav --screenshot nowhere/a.png
fails 1 nowhere/a.wav --seconds 1 --record nowhere/a.wav --screenshot a.png
cmp a.wav b.wav
cmp a.png b.png
[[ $(find . -type f | wc -l) == 5 ]]
