// The params' controls. They write into the source, so there is one value for each.
import type { Param } from "../compiler/types.ts";
import { find } from "../viewer/dom.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { paramText, spellParam, withParamText } from "./document/source.ts";
import type { Store } from "./document/store.ts";
import type { Preview } from "./preview.ts";

export function connectSliders(store: Store, preview: Preview, { controls }: Viewer): void {
  /** As they were written before a control first moved them. */
  const written = new Map<string, string>();
  const reset = find("reset-params");
  let drag: { release?: () => void } | undefined;
  let isOwnEdit = false;

  function endDrag(): void {
    const release = drag?.release;
    drag = undefined;
    release?.();
  }

  controls.edited = (param: Param, value: number[]) => {
    const before = paramText(store.work, param.name);
    if (before !== undefined && !written.has(param.name)) written.set(param.name, before);
    drag ??= { release: param.live ? preview.hold() : undefined };
    isOwnEdit = true;
    store.edit(withParamText(store.work, param.name, spellParam(param, value)), drag);
    isOwnEdit = false;
    reset.hidden = false;
  };
  // A slider that ends where it began, and a picker that is cancelled, tell of no change.
  for (const ending of ["change", "focusout"]) controls.element.addEventListener(ending, endDrag);
  addEventListener("pointerup", () => setTimeout(endDrag));

  reset.onclick = () => {
    store.edit([...written].reduce((work, [name, text]) => withParamText(work, name, text), store.work));
    written.clear();
    reset.hidden = true;
  };

  store.listen((before, cause) => {
    if (isOwnEdit || cause === "view") return;
    for (const name of written.keys())
      if (cause === "open" || paramText(before, name) !== paramText(store.work, name)) written.delete(name);
    reset.hidden = written.size === 0;
  });

  preview.whenFresh(({ params }) => {
    const { settings } = store.work;
    // Work of version 1 kept the sliders' values beside its text.
    const moved = params.filter(({ name, live }) => live && settings.params.has(name));
    const work = moved.reduce(
      (all, param) => withParamText(all, param.name, spellParam(param, controls.valueOf(param))),
      store.work,
    );
    if (settings.params.size > 0) return store.adjust({ ...work, settings: { ...settings, params: new Map() } });
    controls.moved = new Map();
    controls.refresh();
  });
}
