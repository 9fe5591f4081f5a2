"""The whole process, side by side with POV-Ray. The pictures are compared before a time is reported."""

import math
import shutil

from measure import FULL_HD, MINIRT, WORK, agreement, generated, process_ms, table


def povray_element(kind: str, *fields: str) -> str:
    """One line of the room scene in POV-Ray's language."""
    paint = f"pigment {{ rgb <{fields[-1]}>/255 }} finish {{ ambient 1 diffuse 1 }}"
    match kind, *fields:
        case "A", ratio, _:
            return f"global_settings {{ assumed_gamma 1 ambient_light {ratio} }}"
        case "C", eye, aim, fov:
            reach = 0.5 / math.tan(math.radians(float(fov)) / 2)
            return f"camera {{ location <{eye}> right -x up y*9/16 direction z*{reach} look_at <{eye}>+<{aim}> }}"
        case "L", position, brightness, _:
            return f"light_source {{ <{position}> rgb {brightness} }}"
        case "pl", point, normal, _:
            return f"plane {{ <{normal}>, 0 translate <{point}> {paint} }}"
        case "sp", centre, diameter, _:
            return f"sphere {{ <{centre}>, {diameter}/2 {paint} }}"
        case "cy", centre, axis, diameter, height, _:
            half = f"vnormalize(<{axis}>)*{height}/2"
            return f"cylinder {{ <{centre}>-{half}, <{centre}>+{half}, {diameter}/2 {paint} }}"
    raise ValueError(kind)


def whole_process(seed: int) -> str:
    scene = generated("room", seed)
    ours = process_ms(21, MINIRT, scene, "--size", FULL_HD, "--samples", 1, "-o", "minirt.png")
    rows = [("`minirt --version`", process_ms(21, MINIRT, "--version")),
            (f"`minirt room.rt --size {FULL_HD} --samples 1 -o out.png`", ours)]
    if not shutil.which("povray"):
        return table(["Command", "ms"], rows) + "\nPOV-Ray is not installed.\n"
    elements = [povray_element(*line.split()) for line in scene.read_text().splitlines()]
    (WORK / "room.pov").write_text("\n".join(["#version 3.7;", *elements, ""]))
    options = ["room.pov", "+W1920", "+H1080", "-A", "-D", "File_Gamma=1"]
    theirs = process_ms(3, "povray", *options)
    share = agreement("minirt.png", "room.png", least=99)
    rows.append((f"`povray {' '.join(options)}`", theirs))
    return table(["Command", "ms"], rows) + (
        f"\nminirt is **{theirs / ours:.0f}** times as fast as POV-Ray, and {share:.2f}% of the pixels agree.\n")
