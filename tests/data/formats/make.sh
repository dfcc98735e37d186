#!/bin/sh
# Makes the files of this folder from synthetic signals. It needs ffmpeg, sox, lame, flac and opus-tools.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
ff() { ffmpeg -v error -y "$@"; }

# A sweep with bursts of noise never repeats, so a seek that misses shows, and it makes encoders switch block sizes.
sweep='0.4*sin(2*PI*(200+150*t)*t)+0.2*(random(0)-0.5)*lt(mod(t,0.4),0.03)|0.3*sin(2*PI*(900-100*t)*t)'
ff -f lavfi -i "aevalsrc='$sweep':s=44100:d=3" "$work/long.wav"
sox -R "$work/long.wav" -r 8000 "$work/short.wav" trim 0 0.3

for codec in pcm_u8 pcm_s16le pcm_s24le pcm_s32le pcm_f32le pcm_f64le pcm_alaw pcm_mulaw; do
  ff -i "$work/short.wav" -c:a $codec -bitexact $codec.wav
done
sox -R "$work/short.wav" -e ima-adpcm ima_adpcm.wav
sox -R "$work/short.wav" -e ms-adpcm ms_adpcm.wav
sox -R "$work/short.wav" -c 1 -e gsm-full-rate gsm.wav
sox -R "$work/short.wav" -B big_endian.wav
ff -i "$work/short.wav" -rf64 always -bitexact rf64.wav
ff -i "$work/short.wav" -bitexact pcm16.w64
ff -i "$work/short.wav" -c:a pcm_s24be -bitexact pcm24.aiff
ff -i "$work/short.wav" -c:a adpcm_ima_qt -bitexact ima4.aifc
ff -i "$work/short.wav" -bitexact pcm16.au
ff -i "$work/short.wav" -bitexact pcm16.caf
ff -i "$work/short.wav" -c:a libmp3lame -bitexact mp3_inside.wav

sox -R "$work/long.wav" -r 16000 "$work/mid.wav"
flac -s -f --no-padding -b 1152 -o sweep.flac "$work/mid.wav"
ff -i "$work/short.wav" -sample_fmt s32 -metadata_header_padding 0 -bitexact pcm24.flac
ff -i "$work/long.wav" -c:a libvorbis -q:a 2 -page_duration 200000 -bitexact sweep.ogg
opusenc --quiet --serial 1 --padding 0 --bitrate 64 --max-delay 200 --comment LOOPSTART=4800 --comment LOOPLENGTH=9600 \
  "$work/long.wav" sweep.opus
lame --quiet -V 5 --id3v2-utf16 --tv TXXX=LoopStart=1000 --tv TXXX=LoopEnd=5000 "$work/long.wav" sweep.mp3
lame --quiet -b 8 --resample 24 "$work/long.wav" 8kbps.mp3
lame --quiet --freeformat -b 50 "$work/short.wav" free_format.mp3
ff -i "$work/long.wav" -t 1 -b:a 64k -bitexact layer2.mp2

# Channel n, counting from 1 in WAV order, has a tone at 20 + 20n Hz: low enough for an LFE channel.
tones() { seq "$1" | sed 's/.*/0.3*sin(2*PI*(20+20*&)*t)/' | paste -sd'|'; }
ff -f lavfi -i "aevalsrc='$(tones 7)':c=6.1:s=8000:d=0.5" -c:a libvorbis -bitexact tones_6.1.ogg
ff -f lavfi -i "aevalsrc='$(tones 8)':c=7.1:s=48000:d=0.5" -c:a libopus -b:a 160k -bitexact tones_7.1.opus
ff -f lavfi -i "aevalsrc='$(tones 3)':c=2.1:s=2000:d=0.5" -sample_fmt s16 -metadata_header_padding 0 -bitexact tones_2.1.flac
ff -f lavfi -i "aevalsrc='$(tones 4)':c=4.0:s=2000:d=0.5" -bitexact tones_4.0.aiff
ff -f lavfi -i "aevalsrc='$(tones 6)':c=5.1(side):s=2000:d=0.5" -bitexact tones_5.1_side.wav
