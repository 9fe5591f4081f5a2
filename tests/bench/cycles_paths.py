"""A scene of path_scenes.py in Blender's Cycles on the CPU, with no clamping, blurring or denoising.

blender -b --factory-startup -P cycles_paths.py -- SCENE.bin WIDTH HEIGHT SAMPLES DEPTH SEED OUT.pfm
Prints one line of JSON. The time leaves out what a one-sample render spends on loading and building.
"""

import json
import math
import sys
import time

import bpy
import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def place(thing: bpy.types.ID) -> bpy.types.Object:
    placed = bpy.data.objects.new("", thing)
    bpy.context.scene.collection.objects.link(placed)
    return placed


def material(red: float, green: float, blue: float, kind: float, value: float) -> bpy.types.Material:
    made = bpy.data.materials.new("")
    made.use_nodes = True
    name, inputs = [("BsdfDiffuse", {}), ("BsdfPrincipled", {"Metallic": 1, "Roughness": value}),
                    ("BsdfGlass", {"Roughness": 0, "IOR": value}), ("Emission", {"Strength": value})][int(kind)]
    node = made.node_tree.nodes.new("ShaderNode" + name)
    node.inputs[0].default_value = (red, green, blue, 1)
    for key, setting in inputs.items():
        node.inputs[key].default_value = setting
    made.node_tree.links.new(node.outputs[0], made.node_tree.nodes["Material Output"].inputs[0])
    return made


def add_triangles(triangles: Floats, materials: list[bpy.types.Material]) -> None:
    mesh = bpy.data.meshes.new("")
    faces = np.arange(3 * len(triangles)).reshape(-1, 3)
    mesh.from_pydata(triangles[:, :9].reshape(-1, 3).tolist(), [], faces.tolist())
    for each in materials:
        mesh.materials.append(each)
    mesh.polygons.foreach_set("material_index", triangles[:, 9].astype(int))
    place(mesh)


def add_spheres(spheres: Floats, materials: list[bpy.types.Material]) -> None:
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=5)
    bpy.ops.object.shade_smooth()
    ball = bpy.context.object.data
    ball.materials.append(None)
    bpy.data.objects.remove(bpy.context.object)
    for *centre, radius, index in spheres.tolist():
        placed = place(ball)
        placed.location, placed.scale = centre, (radius,) * 3
        placed.material_slots[0].link = "OBJECT"
        placed.material_slots[0].material = materials[int(index)]


def add_camera(eye: list[float], target: list[float], fov: float) -> None:
    camera = bpy.context.scene.camera = place(bpy.data.cameras.new(""))
    back = (Vector(eye) - Vector(target)).normalized()
    right = Vector((0, 1, 0)).cross(back).normalized()
    camera.matrix_world = [[*right, 0], [*back.cross(right), 0], [*back, 0], [*eye, 1]]
    camera.data.sensor_fit, camera.data.angle, camera.data.clip_end = "HORIZONTAL", math.radians(fov), 1e5


def add_lights(sky: list[float], sun_direction: list[float], sun_brightness: float) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("")
    world.use_nodes = True
    world.node_tree.nodes["Background"].inputs[0].default_value = (*sky, 1)
    if sun_brightness:
        sun = place(bpy.data.lights.new("", "SUN"))
        sun.rotation_euler = Vector(sun_direction).to_track_quat("-Z", "Y").to_euler()
        sun.data.energy, sun.data.angle = math.pi * sun_brightness, 0


def load(file: str) -> None:
    data = np.fromfile(file, "f4")
    header = data[3:17].tolist()
    rows, spheres, triangles = np.split(data[17:], np.cumsum(data[:2].astype(int) * 5))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    materials = [material(*row) for row in rows.reshape(-1, 5).tolist()]
    add_triangles(triangles.reshape(-1, 10), materials)
    add_spheres(spheres.reshape(-1, 5), materials)
    add_camera(header[0:3], header[3:6], header[6])
    add_lights(header[7:10], header[10:13], header[13])


def configure(width: int, height: int, depth: int, seed: int) -> None:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.image_settings.file_format = "OPEN_EXR"
    settings = dict(use_denoising=False, use_adaptive_sampling=False, sample_clamp_indirect=0, blur_glossy=0,
                    pixel_filter_type="BOX", light_sampling_threshold=0, seed=seed, max_bounces=depth,
                    diffuse_bounces=depth, glossy_bounces=depth, transmission_bounces=depth)
    for key, setting in settings.items():
        setattr(scene.cycles, key, setting)


def seconds_for(samples: int) -> float:
    bpy.context.scene.cycles.samples = samples
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def main() -> None:
    source, *numbers, target = sys.argv[sys.argv.index("--") + 1:]
    width, height, samples, depth, seed = map(int, numbers)
    load(source)
    configure(width, height, depth, seed)
    seconds_for(1)
    overhead = seconds_for(1)
    print(json.dumps({"frame_ms": 1e3 * (seconds_for(samples) - overhead) * samples / (samples - 1)}))
    bpy.data.images["Render Result"].save_render(target + ".exr")
    pixels = np.array(bpy.data.images.load(target + ".exr").pixels[:], "f4").reshape(-1, 4)[:, :3]
    with open(target, "wb") as file:
        file.write(f"PF\n{width} {height}\n-1.0\n".encode() + pixels.tobytes())


main()
