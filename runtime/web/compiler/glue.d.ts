// Emscripten's loader of compiler/wasm/exports.cpp. build.mjs says where it is.
declare module "sdfc-core" {
  export interface Glue {
    FS: {
      mkdirTree(path: string): void;
      chdir(path: string): void;
      writeFile(path: string, data: string | Uint8Array): void;
      readFile(path: string): Uint8Array<ArrayBuffer>;
      unlink(path: string): void;
    };
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    _free(address: number): void;
    _sdfcCompile(request: number): number;
    _sdfcMesh(request: number): number;
    _sdfcServe(message: number): number;
    _sdfcInspect(request: number): number;
    _sdfcSetDepth(mebibytes: number, calls: number): void;
    // The light build lacks these, which are in compiler/wasm/queries.cpp.
    HEAPF64: Float64Array;
    _sdfcLoad(request: number): number;
    _sdfcReport(solid: number): number;
    _sdfcUnload(solid: number): void;
    _sdfcSetTime(solid: number, time: number): void;
    _sdfcSetParam(solid: number, index: number, ...components: number[]): void;
    _sdfcField(solid: number, ...point: number[]): number;
    _sdfcClosest(solid: number, ...point: number[]): number;
    _sdfcRaycast(solid: number, ...ray: number[]): number;
    _sdfcBounds(solid: number): number;
  }
  export type Loader = (settings: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
    printErr(line: string): void;
    defaultFont(): Uint8Array;
    progress(task: string, share: number): void;
  }) => Promise<Glue>;
  const load: Loader;
  export default load;
}

declare module "sdfc-light" {
  export { default } from "sdfc-core";
}

declare module "sdfc-core.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "sdfc-default.ttf" {
  const bytes: Uint8Array;
  export default bytes;
}
