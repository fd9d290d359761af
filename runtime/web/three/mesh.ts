import * as THREE from "three";
import type { ParamValues, Scene } from "../compiler/types.ts";
import { faultOf } from "../npm/fault.ts";
import { componentsOf } from "../npm/params.ts";
import { splice, type Use } from "./splice.ts";
import { channelOf, textureOf } from "./textures.ts";

const unitCorners = new THREE.BoxGeometry(2, 2, 2).attributes.position;

export class SdfMesh extends THREE.Mesh<THREE.BoxGeometry, THREE.MeshStandardMaterial> {
  time = 0;
  params: ParamValues = {};
  readonly channels: (THREE.Texture | null)[];
  private readonly images: THREE.Texture[] = [];
  private readonly box = new THREE.Box3();
  private readonly uniforms: Record<string, THREE.IUniform>;
  private shown = "";

  constructor(readonly scene: Scene) {
    if (!scene?.object) throw new TypeError("SdfMesh takes a scene, as from `await load(source)`");
    const { ok, diagnostics, params, images, channels } = scene.object;
    if (!ok) throw faultOf(diagnostics);
    super(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial({ metalness: 1 }));
    this.channels = channels.map(({ preview }) => (preview ? channelOf(preview) : null));
    this.images.push(...this.channels.filter((texture) => texture !== null));
    this.uniforms = {
      sdfcLow: { value: this.box.min },
      sdfcHigh: { value: this.box.max },
      sdfcIsEndless: { value: false },
      iTime: { value: 0 },
      iResolution: { value: [960, 540, 1] },
      iChannelResolution: { value: new Float32Array(12) },
    };
    for (const i of this.channels.keys()) this.uniforms[`iChannel${i}`] = { value: null };
    for (const image of images) {
      this.uniforms[image.uniform] = { value: textureOf(image) };
      this.images.push(this.uniforms[image.uniform].value);
    }
    for (const { name, shaderName, type, value } of params.filter(({ live }) => live)) {
      this.params[name] = type === "boolean" ? value[0] !== 0 : value.length === 1 ? value[0] : [...value];
      this.uniforms[shaderName] = { value: null };
    }
    this.guardMaterial();
    // Older releases of three.js read a shadow map's depth from its colour.
    const depthMaterial = new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking });
    this.customDepthMaterial = this.adopt(depthMaterial, "depth");
    this.customDistanceMaterial = this.adopt(new THREE.MeshDistanceMaterial(), "distance");
    this.follow();
  }

  /** The renderer calls this before it culls, and before it draws shadows. */
  override updateMatrixWorld(force?: boolean): void {
    this.follow();
    super.updateMatrixWorld(force);
  }

  /** `Box3` calls this before it measures. */
  override updateWorldMatrix(
    ...given: Parameters<THREE.Object3D["updateWorldMatrix"]>
  ): ReturnType<THREE.Object3D["updateWorldMatrix"]> {
    this.follow();
    return super.updateWorldMatrix(...given);
  }

  override onBeforeRender(): void {
    this.follow();
  }

  override raycast({ ray, near, far }: THREE.Raycaster, hits: THREE.Intersection[]): void {
    this.follow();
    const own = new THREE.Ray().copy(ray).recast(near).applyMatrix4(this.matrixWorld.clone().invert());
    if (!own.intersectsBox(this.box)) return;
    const hit = this.scene.raycast(own.origin.toArray(), own.direction.toArray(), this);
    if (!hit) return;
    const point = new THREE.Vector3(...hit.point).applyMatrix4(this.matrixWorld);
    const normal = new THREE.Vector3(...hit.normal);
    const distance = point.distanceTo(ray.origin);
    const face = { a: 0, b: 0, c: 0, normal: normal.clone(), materialIndex: 0 };
    if (distance <= far) hits.push({ distance, point, normal, face, object: this });
  }

  override clone(recursive?: boolean): this {
    return new SdfMesh(this.scene).copy(this, recursive) as this;
  }

  /** Its geometry and materials stay its own, since they follow its time and params. */
  override copy(source: this, recursive?: boolean): this {
    THREE.Object3D.prototype.copy.call(this, source, recursive);
    this.material.copy(source.material);
    this.time = source.time;
    const values = componentsOf(source.scene.params, source.params);
    for (const [i, { name }] of source.scene.params.entries())
      if (name in this.params)
        this.params[name] = values[i].length > 1 ? [...values[i]] : (source.params[name] ?? values[i][0]);
    return this;
  }

  override dispose(): void {
    super.dispose?.();
    for (const part of [
      this.geometry,
      this.material,
      this.customDepthMaterial,
      this.customDistanceMaterial,
      ...this.images,
    ])
      part?.dispose();
  }

  /** A material that is assigned may be other meshes' too, so it is copied. */
  private guardMaterial(): void {
    let own = this.adopt(this.material, "color");
    Object.defineProperty(this, "material", {
      get: () => own,
      set: (given: THREE.MeshStandardMaterial) => {
        if (!given?.isMeshStandardMaterial) throw new TypeError("an SdfMesh takes a MeshStandardMaterial");
        if (given === own) return;
        own.dispose();
        own = this.adopt(given.clone(), "color");
      },
    });
  }

  private adopt<Kind extends THREE.Material>(material: Kind, use: Use): Kind {
    const code = this.scene.object.output;
    // Back faces are there even when the camera is inside the box.
    for (const side of ["side", "shadowSide"])
      Object.defineProperty(material, side, { get: () => THREE.BackSide, set() {} });
    material.customProgramCacheKey = () => code;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      splice(shader, code, use);
    };
    return material;
  }

  private follow(): void {
    for (const [i, texture] of this.channels.entries()) {
      this.uniforms[`iChannel${i}`].value = texture;
      if (texture) this.uniforms.iChannelResolution.value.set([texture.width, texture.height, 1], 3 * i);
    }
    const { params } = this.scene.object;
    const values = componentsOf(params, this.params);
    const wanted = `${this.time} ${values}`;
    if (wanted === this.shown) return;
    this.fit(this.scene.bounds(this));
    this.shown = wanted;
    this.uniforms.iTime.value = this.time;
    for (const [i, { shaderName, live }] of params.entries())
      if (live) this.uniforms[shaderName].value = values[i].length > 1 ? values[i] : values[i][0];
  }

  private fit({ min, max }: ReturnType<Scene["bounds"]>): void {
    const { box, geometry } = this;
    box.min.fromArray(min);
    box.max.fromArray(max);
    const sides = max.map((high, axis) => high - min[axis]);
    const isEndless = sides.includes(Infinity);
    if (box.isEmpty()) box.setFromCenterAndSize(new THREE.Vector3(), new THREE.Vector3());
    else box.expandByScalar(0.01 * (Math.max(0, ...sides.filter(Number.isFinite)) || 1));
    box.min.clampScalar(-1e15, 1e15);
    box.max.clampScalar(-1e15, 1e15);
    this.uniforms.sdfcIsEndless.value = isEndless;

    // An endless scene fills the screen, and so must never be culled.
    const corners = geometry.attributes.position;
    for (let i = 0; i < corners.count; i++)
      for (let axis = 0; axis < 3; axis++) {
        const side = unitCorners.getComponent(i, axis);
        corners.setComponent(i, axis, isEndless ? side : (side < 0 ? box.min : box.max).getComponent(axis));
      }
    corners.needsUpdate = true;
    geometry.computeBoundingBox();
    geometry.boundingSphere = box.getBoundingSphere(geometry.boundingSphere ?? new THREE.Sphere());
  }
}
