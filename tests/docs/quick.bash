# Lets the manual's commands run as they are written, in a moment and with no display.

# ffmpeg, which need not be installed, only counts the bytes that it is given.
mkdir -p bin
printf '#!/bin/bash\nwc -c >"${!#}"\n' >bin/ffmpeg
chmod +x bin/ffmpeg
PATH=$PWD/bin:$PATH

# The real program, for a small picture and a short film. A window becomes an image.
minirt() {
    local arguments=() output=(-o window.png) size=(--size 48x27)
    while (($#)); do
        case $1 in
            --size | --samples | --fps) shift ;;
            --stats) ;;
            --probe) output=() arguments+=(--probe 9,9) && shift ;;
            --compare) size=() ;&
            -o | --output | --save | --check | --bench) output=() ;&
            *) arguments+=("$1") ;;
        esac
        shift
    done
    command minirt "${arguments[@]}" "${output[@]}" "${size[@]}" --samples 1 --fps 1
}

scripts/run() { minirt "$@"; }
build/minirt() { minirt "$@"; }
scripts/test() { :; } # That is who is calling.
