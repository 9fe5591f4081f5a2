"""Writes a large mesh as GLB, binary STL and binary PLY."""

import json
import struct
from pathlib import Path

import numpy as np
from make_model import Faces, Points


def rippled_ring(triangles: int) -> tuple[Points, Points, Faces]:
    """The positions, normals and faces of a closed surface with about this many triangles."""
    rows = round((triangles / 8) ** 0.5)
    u, v = np.meshgrid(*(np.linspace(0, 2 * np.pi, n, endpoint=False) for n in (4 * rows, rows)), indexing="ij")
    tube = 0.4 + 0.04 * np.sin(18 * u) * np.sin(7 * v)
    points = np.stack([(1 + tube * np.cos(v)) * np.cos(u), (1 + tube * np.cos(v)) * np.sin(u), tube * np.sin(v)], -1)
    normals = np.cross(*(np.roll(points, -1, axis) - np.roll(points, 1, axis) for axis in (0, 1)))
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    a = np.arange(u.size).reshape(u.shape)
    b, d = np.roll(a, -1, 0), np.roll(a, -1, 1)
    faces = np.stack([a, b, np.roll(b, -1, 1), a, np.roll(b, -1, 1), d], -1)
    return points.reshape(-1, 3), normals.reshape(-1, 3), faces.reshape(-1, 3)


def write_glb(file: Path, points: Points, normals: Points, faces: Faces, copies: int = 1) -> None:
    """The copies are nodes that share the mesh, in rows of 40."""
    arrays = [points.astype("<f4").tobytes(), normals.astype("<f4").tobytes(), faces.astype("<u4").tobytes()]
    vectors = {"componentType": 5126, "count": len(points), "type": "VEC3"}
    document = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(range(copies))}],
        "nodes": [{"mesh": 0, "translation": [3 * (n % 40), 0, 3 * (n // 40)]} for n in range(copies)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
        "accessors": [{"bufferView": 0, **vectors, "min": list(points.min(0)), "max": list(points.max(0))},
                      {"bufferView": 1, **vectors},
                      {"bufferView": 2, "componentType": 5125, "count": faces.size, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteOffset": n * len(arrays[0]), "byteLength": len(array)}
                        for n, array in enumerate(arrays)],
        "buffers": [{"byteLength": sum(map(len, arrays))}],
    }).encode()
    chunks = [(b"JSON", document + b" " * (-len(document) % 4)), (b"BIN\0", b"".join(arrays))]
    body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
    file.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body)


def write_stl(file: Path, points: Points, normals: Points, faces: Faces) -> None:
    records = np.zeros(len(faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
    records["normal"], records["corners"] = normals[faces[:, 0]], points[faces]
    file.write_bytes(bytes(80) + struct.pack("<I", len(faces)) + records.tobytes())


def write_ply(file: Path, points: Points, normals: Points, faces: Faces) -> None:
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(points)}",
              *(f"property float {name}" for name in ("x", "y", "z", "nx", "ny", "nz")),
              f"element face {len(faces)}", "property list uchar int vertex_indices", "end_header", ""]
    records = np.zeros(len(faces), [("count", "u1"), ("corners", "<i4", 3)])
    records["count"], records["corners"] = 3, faces
    file.write_bytes("\n".join(header).encode() + np.hstack([points, normals]).astype("<f4").tobytes()
                     + records.tobytes())


WRITERS = {"glb": write_glb, "stl": write_stl, "ply": write_ply}
