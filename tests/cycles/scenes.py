"""The scenes of this folder, built for Cycles in Blender 3.4.

Cycles has no up of its own, so Y is up and every number is the one in the .sdf file.
"""

import math
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

HERE = Path(__file__).resolve().parent
BOUNCES = 32
LATTICE_RESOLUTION = 128

Vec = Sequence[float]


def reset() -> None:
    """Empties the scene, and turns off each of Cycles's trades of bias for less noise."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_depth = "32"
    cycles = scene.cycles
    cycles.pixel_filter_type = "BOX"
    cycles.filter_width = 1
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.blur_glossy = 0
    cycles.light_sampling_threshold = 0
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.caustics_reflective = cycles.caustics_refractive = True
    for kind in ("max", "diffuse", "glossy", "transmission", "volume", "transparent_max"):
        setattr(cycles, f"{kind}_bounces", BOUNCES)
    # A step is this part of a tenth of the volume's width.
    cycles.volume_step_rate = 0.25


def node(tree: bpy.types.NodeTree, kind: str, *inputs: object, **settings: object) -> bpy.types.Node:
    """Adds a shader node. Its inputs, in order, are values or other nodes' outputs."""
    made = tree.nodes.new("ShaderNode" + kind)
    for name, value in settings.items():
        setattr(made, name, value)
    for socket, value in zip(made.inputs, inputs):
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        else:
            socket.default_value = (*value, 1) if socket.type == "RGBA" else value
    return made


def blank_material() -> bpy.types.Material:
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    material.node_tree.nodes.remove(material.node_tree.nodes["Principled BSDF"])
    return material


def connect(material: bpy.types.Material, slot: str, shader: bpy.types.Node) -> bpy.types.Material:
    tree = material.node_tree
    tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs[slot])
    return material


def matte(color: Vec) -> bpy.types.Material:
    material = blank_material()
    return connect(material, "Surface", node(material.node_tree, "BsdfDiffuse", color, 0))


def glow(color: Vec) -> bpy.types.Material:
    material = blank_material()
    return connect(material, "Surface", node(material.node_tree, "Emission", color, 1))


def glass(ior: float, color: Vec, depth: float) -> bpy.types.Material:
    material = blank_material()
    tree = material.node_tree
    connect(material, "Surface", node(tree, "BsdfGlass", (1, 1, 1), 0, ior, distribution="SHARP"))
    # Cycles absorbs (1 - colour) * density over a unit of length.
    rates = [-math.log(part) / depth for part in color]
    density = max(rates) or 1
    return connect(material, "Volume", node(tree, "VolumeAbsorption", [1 - r / density for r in rates], density))


def medium(color: Vec, anisotropy: float) -> bpy.types.Material:
    """The medium of smoke.sdf, with its function `thickness`."""
    material = blank_material()
    tree = material.node_tree
    p = node(tree, "NewGeometry").outputs["Position"]

    def op(operation: str, *inputs: object) -> bpy.types.NodeSocket:
        return node(tree, "Math", *inputs, operation=operation).outputs[0]

    def dot_p(other: object) -> bpy.types.NodeSocket:
        return node(tree, "VectorMath", p, other, operation="DOT_PRODUCT").outputs["Value"]

    falloff = op("MAXIMUM", op("MULTIPLY_ADD", dot_p(p), -1 / 1.5**2, 1), 0)
    wave = op("MULTIPLY_ADD", op("SINE", dot_p((3, 2, 1))), 0.6, 1)
    density = op("MULTIPLY", op("MULTIPLY", 2, falloff), wave)
    # These take colour * density and (1 - colour) * density, so the extinction is the density.
    scatter = node(tree, "VolumeScatter", color, density, anisotropy)
    absorb = node(tree, "VolumeAbsorption", color, density)
    return connect(material, "Volume", node(tree, "AddShader", scatter.outputs[0], absorb.outputs[0]))


def add(data: bpy.types.ID) -> bpy.types.Object:
    made = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(made)
    return made


def smooth(mesh: bpy.types.Mesh) -> None:
    mesh.polygons.foreach_set("use_smooth", np.ones(len(mesh.polygons), bool))


def box(half: Vec, at: Vec, material: bpy.types.Material, degrees_y: float = 0) -> bpy.types.Mesh:
    bpy.ops.mesh.primitive_cube_add(size=2, location=at, rotation=(0, math.radians(degrees_y), 0))
    mesh = bpy.context.object.data
    mesh.transform(Matrix.Diagonal((*half, 1)))
    mesh.materials.append(material)
    return mesh


def sphere(radius: float, at: Vec, material: bpy.types.Material) -> None:
    # 20,480 triangles, whose outline falls 0.04% short of the sphere's in area.
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=radius, location=at)
    mesh = bpy.context.object.data
    smooth(mesh)
    mesh.materials.append(material)


def meshed(sdfc: Path, shape: str, resolution: int, material: bpy.types.Material) -> None:
    """Adds the mesh that sdfc exports for an expression."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "shape.ply"
        subprocess.run([sdfc, "mesh", "-e", shape, "-o", file, "--resolution", str(resolution)], check=True)
        header, body = file.read_bytes().split(b"end_header\n", 1)
    # Blender's own PLY reader is slow enough to distort the start-up time.
    vertex_count, face_count = map(int, re.findall(rb"element \w+ (\d+)", header))
    vertices = np.frombuffer(body, [("at", "<f4", 3), ("color", "u1", 3)], vertex_count)
    faces = np.frombuffer(body, [("sides", "u1"), ("corners", "<i4", 3)], offset=vertices.nbytes)
    if len(faces) != face_count or (faces["sides"] != 3).any():
        raise ValueError(f"unexpected layout of PLY:\n{header.decode()}")
    mesh = bpy.data.meshes.new("shape")
    mesh.vertices.add(vertex_count)
    mesh.vertices.foreach_set("co", vertices["at"].ravel())
    mesh.loops.add(3 * face_count)
    mesh.loops.foreach_set("vertex_index", faces["corners"].ravel())
    mesh.polygons.add(face_count)
    mesh.polygons.foreach_set("loop_start", np.arange(0, 3 * face_count, 3, dtype=np.int32))
    mesh.polygons.foreach_set("loop_total", np.full(face_count, 3, np.int32))
    smooth(mesh)
    mesh.update(calc_edges=True)
    mesh.materials.append(material)
    add(mesh)


def sun(direction: Vec, color: Vec, softness: float) -> None:
    light = bpy.data.lights.new("sun", "SUN")
    light.color = [part / max(color) for part in color]
    # The strength is an irradiance, of which a matte white shows 1 / pi.
    light.energy = math.pi * max(color)
    light.angle = softness
    add(light).rotation_euler = Vector(direction).to_track_quat("Z", "Y").to_euler()


def background(color: Vec) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("world")
    world.use_nodes = True
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (*color, 1)


def camera(position: Vec, target: Vec, fov_degrees: float) -> None:
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.lens = lens.sensor_height / 2 / math.tan(math.radians(fov_degrees) / 2)
    back = (Vector(position) - Vector(target)).normalized()
    right = Vector((0, 1, 0)).cross(back).normalized()
    turn = Matrix((right, back.cross(right), back)).transposed()
    bpy.context.scene.camera = add(lens)
    bpy.context.scene.camera.matrix_world = Matrix.Translation(position) @ turn.to_4x4()


def room() -> None:
    reset()
    white = matte((0.7, 0.7, 0.7))
    box((1.7, 0.1, 1.3), (0, -0.1, 0), white)
    box((1.7, 0.1, 1.3), (0, 2.1, 0), white)
    box((1.65, 1.15, 0.1), (0, 1, -1.1), white)
    box((0.1, 1.1, 1.25), (-1.5, 1, 0), matte((0.65, 0.2, 0.15)))
    box((0.1, 1.1, 1.25), (1.5, 1, 0), matte((0.2, 0.55, 0.25)))
    box((0.3, 0.6, 0.3), (-0.55, 0.55, -0.3), white, degrees_y=20)
    sphere(0.4, (0.6, 0.38, 0.2), matte((0.3, 0.4, 0.75)))
    panel = box((0.6, 0.04, 0.45), (0, 2, 0), glow((5, 4.6, 4)))
    # The top lies inside the ceiling. If it glowed, Cycles would waste nearly half its light samples there.
    panel.materials.append(white)
    max(panel.polygons, key=lambda face: face.center.y).material_index = 1
    background((0.1, 0.1, 0.1))
    camera((0, 1, 3.9), (0, 1, 0), 40)


def caustic() -> None:
    reset()
    box((8, 0.1, 8), (0, -0.1, 0), matte((0.6, 0.6, 0.6)))
    sphere(0.6, (0, 0.8, 0), glass(1.5, (0.7, 0.85, 0.95), 1))
    # A mesh, since this Blender's point lamp is a disc that faces whatever it lights.
    sphere(1.1, (-2.2, 3.4, -0.6), glow((9, 8.5, 7.5)))
    background((0.1, 0.1, 0.1))
    camera((0.3, 2.4, 3.4), (0.3, 0.45, 0), 32)


def smoke() -> None:
    reset()
    sphere(1.5, (0, 0, 0), medium((0.9, 0.8, 0.65), 0.5))
    box((8, 0.1, 8), (0, -0.9, 0), matte((0.4, 0.4, 0.4)))
    box((0.2, 0.75, 0.2), (0.35, -0.1, 0.5), matte((0.7, 0.3, 0.2)), degrees_y=30)
    sun((-1, 1.1, -0.8), (1.5, 1.4, 1.3), 0.1)
    background((0.1, 0.13, 0.18))
    camera((0, 0.7, 4.6), (0, 0, 0), 32)


def lattice(sdfc: Path) -> None:
    reset()
    (shape,) = re.findall(r"^let lattice = (.*)$", (HERE / "lattice.sdf").read_text(), re.MULTILINE)
    meshed(sdfc, shape, LATTICE_RESOLUTION, matte((0.75, 0.55, 0.35)))
    box((8, 0.1, 8), (0, -1.08, 0), matte((0.5, 0.5, 0.5)))
    sun((-1, 1.5, 1), (0.9, 0.85, 0.75), 0.1)
    background((0.3, 0.38, 0.5))
    camera((0, 1.2, 4), (0, -0.05, 0), 30)


def triangles() -> int:
    return sum(len(mesh.loops) - 2 * len(mesh.polygons) for mesh in bpy.data.meshes)


def read_exr(file: Path) -> np.ndarray:
    """Linear RGB by row and column, the top row first."""
    image = bpy.data.images.load(str(file))
    image.colorspace_settings.is_data = True
    width, height = image.size
    pixels = np.empty(width * height * 4, np.float32)
    image.pixels.foreach_get(pixels)
    bpy.data.images.remove(image)
    return pixels.reshape(height, width, 4)[::-1, :, :3].astype(float)


def render(size: tuple[int, int], samples: int, seed: int = 0, threads: int = 0) -> np.ndarray:
    """Draws the scene that was built last, on all cores if `threads` is 0."""
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.threads_mode = "FIXED" if threads else "AUTO"
    scene.render.threads = threads or 1
    scene.cycles.samples = samples
    scene.cycles.seed = seed
    # Python cannot read the result's pixels without a window, so they pass through a file.
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "picture.exr"
        bpy.ops.render.render()
        bpy.data.images["Render Result"].save_render(str(file))
        return read_exr(file)
