import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { copy } from "../../viewer/clipboard.ts";
import { debounced, find, make } from "../../viewer/dom.ts";
import type { Store } from "../document/store.ts";
import { compilesAlike } from "../document/work.ts";
import { basics } from "../editor/basics.ts";
import { shaderLanguage } from "../editor/language.ts";
import { attempt, say } from "../notices.ts";
import type { Products } from "../out/products.ts";

interface Sheet {
  name: string;
  code: string;
}

/** The generated shader, a tab at a time. It is empty from a change until the new one is ready. */
export class ShaderPane {
  private readonly view = new EditorView({
    parent: find("shader-code"),
    extensions: [basics("The shader"), shaderLanguage, EditorState.readOnly.of(true)],
  });
  private readonly refreshSoon = debounced(150, () => attempt(() => this.refresh()));
  private sheets: Sheet[] = [];
  private chosen = "";
  private edition = 0;

  constructor(
    store: Store,
    private readonly products: Products,
  ) {
    store.listen((before) => {
      if (!compilesAlike(before, store.work) || `${before.settings.camera}` !== `${store.work.settings.camera}`)
        this.outdate();
    });
    find("copy-tab").onclick = async () => {
      const sheet = this.sheets.find(({ name }) => name === this.chosen);
      if (sheet && (await copy(sheet.code))) say(`Copied the shader: ${sheet.name}.`);
    };
  }

  outdate(): void {
    this.edition++;
    this.show([], "Compiling…");
    this.refreshSoon();
  }

  private async refresh(): Promise<void> {
    if (find("shader").hidden) return;
    const { edition } = this;
    const [single, { tabs }] = await Promise.all([this.products.shader("shadertoy"), this.products.shader("tabs")]);
    if (edition !== this.edition) return;
    const remarks = single.diagnostics.map(({ message }) => `${message}.`);
    const sheets = [
      ...(single.ok ? [{ name: "All in one tab", code: single.output }] : []),
      ...(tabs.length > 1 ? tabs : []),
    ];
    this.show(
      sheets,
      single.ok ? [...remarks, single.note].join(" ") : "There is no shader while the scene has an error.",
    );
  }

  private show(sheets: Sheet[], remark: string): void {
    this.sheets = sheets;
    find("shader-help").textContent = remark;
    const buttons = sheets.map(({ name }) => make("button", { onclick: () => this.choose(name) }, name));
    find("shader-tabs").replaceChildren(...(buttons.length > 1 ? buttons : []));
    this.choose(this.chosen);
  }

  private choose(wanted: string): void {
    const sheet = this.sheets.find(({ name }) => name === wanted) ?? this.sheets.at(0);
    this.chosen = sheet?.name ?? wanted;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: sheet?.code ?? "" },
      selection: { anchor: 0 },
    });
    find("copy-tab").hidden = !sheet;
    for (const button of find("shader-tabs").children) button.ariaPressed = `${button.textContent === this.chosen}`;
  }
}
