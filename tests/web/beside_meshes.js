// Draws one world twice, with SdfMeshes and with finely divided meshes of the same shapes.
import { load } from "sdfc";
import { SdfMesh } from "sdfc/three";
import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

const size = 200;
const scene = await load(`param r = 1 in [0.2, 2]
param tint = #c84 in [0, 1]
param rough = 0.4 in [0, 1]
param metal = 0 in [0, 1]
sphere(r).translate(x=time).paint(material(color=tint, roughness=rough, metallic=metal))`);

function pairOf({ r = 1, time = 0, tint = "#c84", rough = 0.4, metal = 0 } = {}) {
  const own = new SdfMesh(scene);
  Object.assign(own, { time, params: { r, tint: new THREE.Color(tint), rough, metal } });
  const material = new THREE.MeshStandardMaterial({ color: tint, roughness: rough, metalness: metal });
  return [own, new THREE.Mesh(new THREE.SphereGeometry(r, 192, 96).translate(time, 0, 0), material)];
}

function shining(light, ...position) {
  light.position.set(...position);
  light.castShadow = true;
  light.shadow.mapSize.set(256, 256);
  return light;
}

const sun = () => shining(new THREE.DirectionalLight("#fed", 2.5), -4, 6, 3);

/** Each gives its lights, and may change the rest. */
const cases = {
  sun: () => [sun(), new THREE.HemisphereLight("#adf", "#321", 0.8)],
  "a lamp and a spot light": () => [
    shining(new THREE.PointLight("#fa8", 40), -2, 3, 1),
    shining(new THREE.SpotLight("#8af", 90, 0, 0.6, 0.4), 4, 4, 2),
  ],
  "environment, fog and tone mapping": ({ renderer, world, pairs }) => {
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    world.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
      size: 64,
    }).texture;
    world.fog = new THREE.Fog("#79b", 4, 12);
    pairs[0] = pairOf({ metal: 1, rough: 0.3 });
    return [sun()];
  },
  "several, moved, turned, mirrored and stretched, one through the floor": ({ pairs }) => {
    pairs.push(pairOf({ r: 0.5, time: 1.5, tint: "#28f" }), pairOf({ r: 0.4, tint: "#2f8" }));
    for (const ball of pairs[0]) ball.rotateZ(0.5).scale.set(-1.2, 0.5, 0.8);
    for (const ball of pairs[1]) ball.rotateY(-1).position.set(0, -0.8, 0);
    for (const ball of pairs[2]) ball.position.set(-0.9, 1.2, 0.8);
    return [sun(), new THREE.AmbientLight("#fff", 0.4)];
  },
  "another material, on both sides": ({ pairs }) => {
    const [[own, mesh]] = pairs;
    own.material = new THREE.MeshStandardMaterial({ color: "#0ff", side: THREE.DoubleSide });
    own.material.side = THREE.DoubleSide;
    mesh.material.color.r = 0;
    return [sun(), new THREE.AmbientLight("#fff", 0.4)];
  },
  "a clipping plane": async ({ renderer, pairs }) => {
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 0, -1), 1.1)];
    const hidden = "sphere(1).paint(material(color=#c84, roughness=0.4)) | sphere(0.4).translate(0.4, 1.1, 2.2)";
    pairs[0][0] = new SdfMesh(await load(hidden));
    const light = sun();
    light.castShadow = false;
    return [light, new THREE.HemisphereLight("#adf", "#321", 0.3)];
  },
  "an orthographic camera": (all) => {
    all.camera = new THREE.OrthographicCamera(-2.5, 2.5, 2.5, -2.5, 0, 6.6);
    return [sun()];
  },
  "a camera inside the bounds": (all) => {
    all.position.set(0.85, 0.85, 0.9);
    all.camera = new THREE.PerspectiveCamera(110, 1, 0.05, 50);
    return [sun()];
  },
  "an endless floor": async ({ pairs, world, floor }) => {
    world.remove(floor);
    pairs.push([new SdfMesh(await load("plane(offset=-1).paint(material(color=#fff, roughness=1))")), floor]);
    return [sun()];
  },
};

window.caseNames = Object.keys(cases);

/** Gives both pictures, and the one with neither, as RGBA. */
window.drawBoth = async (name, settings) => {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true, ...settings });
  renderer.setSize(size, size);
  renderer.shadowMap.enabled = true;
  renderer.debug.onShaderError = (gl, _program, _vertex, fragment) => {
    throw new Error(gl.getShaderInfoLog(fragment));
  };
  const ground = new THREE.PlaneGeometry(200, 200).rotateX(-Math.PI / 2).translate(0, -1, 0);
  const floor = new THREE.Mesh(ground, new THREE.MeshStandardMaterial());
  floor.receiveShadow = true;
  const world = new THREE.Scene().add(floor);
  const camera = new THREE.PerspectiveCamera(40, 1, 0.1, 30);
  const all = { renderer, world, floor, camera, position: new THREE.Vector3(1, 3, 5.5), pairs: [pairOf()] };
  world.add(...(await cases[name](all)));
  all.camera.position.copy(all.position);
  all.camera.lookAt(0, -0.3, 0);
  const pictures = [0, 1, 2].map((side) => {
    const shown = all.pairs.flatMap((pair) => pair[side] ?? []);
    for (const object of shown) world.add(Object.assign(object, { castShadow: true, receiveShadow: true }));
    renderer.render(world, all.camera);
    for (const object of shown) world.remove(object);
    const gl = renderer.getContext();
    const pixels = new Uint8Array(4 * size * size);
    gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
  });
  renderer.forceContextLoss();
  return pictures;
};

/** The colour at the middle of a picture from the front, in even light. */
window.colorOf = async (source, files) => {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(9, 9);
  const camera = new THREE.OrthographicCamera(-0.01, 0.01, 0.01, -0.01, -5, 5);
  const bytes = Object.entries(files).map(([name, numbers]) => [name, Uint8Array.from(numbers)]);
  const mesh = new SdfMesh(await load(source, { files: Object.fromEntries(bytes) }));
  renderer.render(new THREE.Scene().add(mesh.clone(), new THREE.AmbientLight("#fff", Math.PI)), camera);
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  gl.readPixels(4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  renderer.forceContextLoss();
  return [...pixel.subarray(0, 3)];
};
