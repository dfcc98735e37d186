#!/bin/sh
# Builds the sori command without the LGPL codecs, and checks what it then plays and what it says of the rest.
set -eu
cd "$(dirname "$0")/../.."
out=build-without-lgpl
cmake -S . -B $out -G Ninja -DCMAKE_BUILD_TYPE=None -DSORI_BUILD_TESTS=OFF -DSORI_WITH_SNDFILE=OFF -DSORI_WITH_MPG123=OFF
cmake --build $out
for file in sweep.ogg sweep.opus sweep.flac; do
  $out/bin/sori convert tests/data/formats/$file -o $out/out.wav
done
$out/bin/sori info tests/data/formats/sweep.mp3 2>&1 | grep SORI_WITH_MPG123
$out/bin/sori info tests/data/formats/pcm_u8.wav 2>&1 | grep SORI_WITH_SNDFILE
