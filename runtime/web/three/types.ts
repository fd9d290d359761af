// What `sdfc/three` declares.
import type { BoxGeometry, Mesh, MeshStandardMaterial, Texture } from "three";
import type { ParamValues, Scene } from "../compiler/types.ts";

/** A scene as an object of three.js, for `WebGLRenderer`. The material's colour, roughness and metalness multiply the scene's. */
export declare class SdfMesh extends Mesh<BoxGeometry, MeshStandardMaterial> {
  constructor(scene: Scene);
  readonly scene: Scene;
  /** In seconds. */
  time: number;
  /** It starts with each live param at its default. */
  params: ParamValues;
  /** What the scene reads as `iChannel0` to `iChannel3`. */
  readonly channels: (Texture | null)[];
  /** Frees its geometry, materials and images on the GPU. */
  dispose(): void;
}
