#!/usr/bin/env bash
# Drives sori-stage in a real window, with and without SDL's software renderer. Run it under xvfb-run, with the
# program's path.
set -euxo pipefail
stage=$1
folder=$(mktemp -d)
trap 'jobs -p | xargs -r kill -KILL; rm -r "$folder"' EXIT
cd "$folder"
# Graphics drivers keep memory until the end.
export SDL_VIDEODRIVER=x11 SORI_AUDIO=off XDG_DATA_HOME=$folder XDG_CACHE_HOME=$folder ASAN_OPTIONS=detect_leaks=0

titled() { timeout 60 xdotool search --sync --name "^Sori: $1\$"; }

for renderer in software ""; do
  SDL_RENDER_DRIVER=$renderer "$stage" rhythm --record out.wav --screenshot out.png &
  window=$(titled Rhythm)
  xdotool windowfocus --sync "$window" key Escape
  titled Stage
  # The menu comes back with the scene that was left chosen.
  xdotool windowsize --sync "$window" 960 540 key Return
  titled Rhythm
  xdotool key Escape
  titled Stage
  xdotool sleep 0.5 key ctrl+q
  wait $!
  [[ $(od -An -j16 -N8 -tu4 --endian=big out.png | xargs) == "960 540" ]]
  sox out.wav -n stat 2>&1 | awk '/^Maximum amplitude/ { heard = $3 > 0.02 } END { exit !heard }'
  rm out.png out.wav
done
