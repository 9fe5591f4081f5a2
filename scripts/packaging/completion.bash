# Bash completion for minirt.

_minirt_files() {
    compopt -o filenames -o plusdirs 2>/dev/null
    mapfile -t COMPREPLY < <(shopt -s extglob; compgen -f -X "!*.@($1)" -- "$2")
}

_minirt() {
    local word=$2 choices
    case $3 in
        -o | --output) _minirt_files 'png|ppm|bmp|jpg|jpeg|exr|pfm|mp4|webm|gif|webp' "$word"; return ;;
        --compare) _minirt_files 'png|ppm|bmp|jpg|jpeg|xpm' "$word"; return ;;
        --mode) choices='trace path flat march steps normal depth id shadow cost' ;;
        --denoise) choices='on off' ;;
        --device) choices='cpu gpu list' ;;
        --lights) choices='all ambient objects' ;;
        --size) choices='1280x720 1920x1080 2560x1440 3840x2160' ;;
        --simd) choices=$("$1" --help | sed -n 's/.*--simd.*{\(.*\)}.*/\1/p' | tr , ' ') ;;
        --samples | --depth | --exposure | --camera | --threads | --bench | --probe) choices= ;;
        --turntable | --time | --frames) choices= ;;
        --fps) choices='24 25 30 50 60' ;;
        *)
            [[ $word == -* ]] || { _minirt_files 'rt|glb|gltf|obj|stl|ply|fbx|dae|3mf|RT|GLB|GLTF|OBJ|STL|PLY|FBX|DAE|3MF' "$word"; return; }
            choices=$("$1" --help | grep -o -- '--[a-z]\+')
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _minirt minirt
