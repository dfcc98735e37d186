#!/bin/sh
# Fuzzes the decoders with libFuzzer, AddressSanitizer and UndefinedBehaviorSanitizer: fuzz/run.sh [SECONDS]
# It needs clang-16 and libclang-rt-16-dev. A failing input is left in build-fuzz/; once the fault is mended, move the
# input to tests/data/fuzz/, where the tests replay it.
set -eu
cd "$(dirname "$0")/.."
out=build-fuzz
mkdir -p $out/corpus

# One translation unit builds several times faster than many.
printf '#include "../%s"\n' src/codec/*.cpp src/codec/formats/*.cpp fuzz/decoder_fuzzer.cpp >$out/all.cpp
libraries=$(pkg-config --cflags --libs fmt sndfile vorbisfile vorbisenc vorbis ogg opusfile flac libmpg123 libopenmpt libhwy)
# shellcheck disable=SC2046,SC2086
clang++-16 -std=c++20 -O1 -gline-tables-only -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -D_GLIBCXX_ASSERTIONS $(printf -- '-DSORI_WITH_%s=1 ' SNDFILE VORBIS OPUS FLAC MPG123 OPENMPT) \
  -DHWY_COMPILE_ONLY_STATIC -Iinclude -Isrc $out/all.cpp src/dsp/mix.cpp $libraries -o $out/decoder_fuzzer

$out/decoder_fuzzer -max_total_time="${1:-60}" -max_len=12000 -timeout=10 -malloc_limit_mb=512 \
  -dict=fuzz/formats.dict -artifact_prefix=$out/ $out/corpus tests/data
