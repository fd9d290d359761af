import type { Core } from "../compiler/core.ts";
import type { Answer, Method, Request } from "./worker.ts";

/** What a call rejects with when its worker is stopped. */
export class Stopped extends Error {}

const module = fetch("light.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));

/** The compiler in a worker of its own, which starts at the first call. */
export class Remote {
  private worker?: Promise<Worker>;
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private lastId = 0;

  /** Told of long work. */
  progress?: (task: string, share: number) => void;

  get isBusy(): boolean {
    return this.waiting.size > 0;
  }

  call<Name extends Method>(method: Name, ...parameters: Parameters<Core[Name]>): ReturnType<Core[Name]> {
    const request: Request = { id: ++this.lastId, method, parameters };
    const answer = new Promise((resolve, reject) => this.waiting.set(request.id, { resolve, reject }));
    this.worker ??= this.start();
    const starting = this.worker;
    starting.then(
      (worker) => starting === this.worker && worker.postMessage(request),
      (error: Error) => this.stop(new Error(`The compiler could not be loaded: ${error.message}`)),
    );
    return answer as ReturnType<Core[Name]>;
  }

  stop(reason: Error = new Stopped()): void {
    if (!this.isBusy) return;
    this.worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.worker = undefined;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private async start(): Promise<Worker> {
    const worker = new Worker("worker.js");
    worker.onerror = () => this.stop(new Error("The compiler could not be started."));
    worker.onmessage = ({ data: { id, value, crash, progress } }: MessageEvent<Answer>) => {
      if (progress) return this.progress?.(...progress);
      if (crash === undefined) this.waiting.get(id)?.resolve(value);
      else this.waiting.get(id)?.reject(new Error(crash));
      this.waiting.delete(id);
    };
    worker.postMessage(await module);
    return worker;
  }
}
