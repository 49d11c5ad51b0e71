import { $, element } from "./dom.js";

/** The menu of the scene's canvases. */
export class Canvases {
  #menu = $("#canvases select");
  #names = [];

  constructor(scene) {
    this.scene = scene;
    this.#menu.onchange = () => this.#choose(this.#menu.selectedIndex);
  }

  next() {
    if (this.#names.length) this.#choose((this.#menu.selectedIndex + 1) % this.#names.length);
  }

  update() {
    const { movie, canvas } = this.scene;
    const names = movie?.canvases ?? [];
    // The menu outlasts reloads, or it would close under the pointer.
    if (String(names) !== String(this.#names)) {
      this.#menu.replaceChildren(...names.map((name) => element("option", {}, name)));
    }
    this.#names = names;
    this.#menu.value = canvas ?? names[0];
    $("#canvases").hidden = names.length === 0;
  }

  /** The first is the default and needs no name, so it is a way back when the file has lost the chosen one. */
  #choose(index) {
    this.scene.choose(() => (this.scene.canvas = index ? this.#names[index] : null));
  }
}
