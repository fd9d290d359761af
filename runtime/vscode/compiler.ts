import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Drawable } from "../web/viewer/drawable.ts";
import type { Job } from "./messages.ts";

/** In milliseconds. A compile that is out of date gets this long to end before its thread is stopped. */
const patience = 500;

/** Compiles one scene at a time. A newer one takes the place of any that is waiting or running. */
export class PreviewCompiler {
  private worker?: Worker;
  private running?: { done: Promise<unknown>; stop: AbortController };
  private latest?: Job;

  /** Gives nothing if a newer job came first. */
  async compile(job: Job): Promise<Drawable | undefined> {
    this.latest = job;
    if (this.running) {
      const { done, stop } = this.running;
      const timer = setTimeout(() => stop.abort(), patience);
      await done;
      clearTimeout(timer);
    }
    if (job !== this.latest) return undefined;
    const stop = new AbortController();
    const answer = this.run(job, stop.signal);
    this.running = { done: answer.catch(() => {}), stop };
    const scene = await answer;
    return job === this.latest ? scene : undefined;
  }

  dispose(): void {
    this.latest = undefined;
    this.running?.stop.abort();
    this.dropWorker();
  }

  private async run(job: Job, signal: AbortSignal): Promise<Drawable | undefined> {
    this.worker ??= new Worker(join(__dirname, "worker.cjs"));
    this.worker.postMessage(job);
    try {
      const [scene] = await once(this.worker, "message", { signal });
      return scene;
    } catch (error) {
      this.dropWorker();
      if (!signal.aborted) throw error;
      return undefined;
    }
  }

  private dropWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
