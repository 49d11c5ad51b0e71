import { $, element, fileName, rounded } from "./dom.js";
import { excerpt, placeLink } from "./problems.js";

const outline = (box) => (box ? `M${box.corners.join("L")}Z` : "");
const isVisible = ({ visible: [left, top, right, bottom] }) => right > left && bottom > top;
const sizeText = ({ size }) => size.map((side) => rounded(side, 1)).join(" × ");

/** For each edge, twice the signed area of the triangle that it makes with the point. */
const turns = ({ corners }, [x, y]) =>
  corners.map(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % corners.length];
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax);
  });

/** The smallest box at the point, and of equal ones the innermost. */
function boxAt(boxes, point) {
  let best = { area: Infinity };
  for (const box of boxes) {
    const [left, top, right, bottom] = box.visible;
    if (point[0] < left || point[0] > right || point[1] < top || point[1] > bottom) continue;
    const sides = turns(box, point);
    const area = Math.abs(sides.reduce((sum, side) => sum + side));
    const isInside = sides.every((side) => side >= 0) || sides.every((side) => side <= 0);
    if (isInside && area > 0 && area <= best.area * 1.0001) best = { box, area };
  }
  return best.box;
}

/** Layout boxes over the picture, and the source of the one that was clicked. */
export class Boxes {
  #layout = null;
  #boxes = [];
  #movie = null;
  #pointer = null;
  #selected = null;
  #described = "";

  constructor() {
    const svg = $("#boxes");
    const point = ({ clientX, clientY }) => {
      const { left, top, width, height } = svg.getBoundingClientRect();
      return [((clientX - left) / width) * this.#movie.width, ((clientY - top) / height) * this.#movie.height];
    };
    svg.onpointermove = (event) => this.#draw((this.#pointer = point(event)));
    svg.onpointerleave = () => this.#draw((this.#pointer = null));
    svg.onclick = (event) => this.select(boxAt(this.#boxes, point(event)));
  }

  select(box) {
    this.#selected = box?.identity;
    this.#draw();
  }

  /** `layout` belongs to the picture on show; without one, nothing is drawn. */
  update(layout, movie) {
    if (layout === this.#layout) return;
    [this.#layout, this.#movie] = [layout, movie];
    $("#boxes").toggleAttribute("hidden", !layout);
    $("#selection").hidden = !layout;
    // A selection lasts from frame to frame as the same use of the same line.
    const uses = new Map();
    this.#boxes = (layout?.boxes ?? []).map((box) => {
      const place = layout.places[box.place];
      const site = [place.file, place.line, place.column, box.name].join();
      uses.set(site, (uses.get(site) ?? 0) + 1);
      return { ...box, place, identity: `${site} ${uses.get(site)}` };
    });
    if (layout) $("#boxes").setAttribute("viewBox", `0 0 ${movie.width} ${movie.height}`);
    $("#boxes path").setAttribute("d", [...new Set(this.#boxes.filter(isVisible).map(outline))].join(""));
    this.#draw();
  }

  #draw() {
    const hovered = this.#pointer && boxAt(this.#boxes, this.#pointer);
    const selected = this.#boxes.find(({ identity }) => identity === this.#selected);
    $("#boxes .hovered").setAttribute("d", outline(hovered));
    $("#boxes .selected").setAttribute("d", outline(selected));
    this.#tag(hovered || selected);
    this.#describe(selected);
  }

  #tag(box) {
    const tag = $("#tag");
    tag.hidden = !box;
    if (!box) return;
    tag.replaceChildren(element("b", {}, box.name), `${fileName(box.place.file)}:${box.place.line}`);
    const [left, , right, bottom] = box.visible;
    tag.style.left = `${((left + right) / 2 / this.#movie.width) * 100}%`;
    tag.style.top = `${(bottom / this.#movie.height) * 100}%`;
  }

  #describe(box) {
    const around = [];
    for (let outer = box; (outer = this.#boxes[outer?.parent]); ) around.push(outer);
    const isComplete = this.#layout?.isComplete;
    const described = JSON.stringify([box?.place, box?.size, [box, ...around].map((box) => box?.identity), isComplete]);
    if (described === this.#described) return;
    this.#described = described;
    const advice = isComplete ? "" : " This frame has too many views to outline them all.";
    const parts = box
      ? [
          element("div", { className: "row" }, element("h3", {}, box.name), element("span", {}, sizeText(box))),
          placeLink(box.place),
          excerpt(box.place.lines),
          element("nav", { ariaLabel: "Around it" }, ...around.map((outer) => this.#link(outer))),
        ]
      : [element("p", { className: "quiet" }, `Click a box to see the line that made it.${advice}`)];
    $("#selection > div").replaceChildren(...parts);
  }

  #link(box) {
    const title = `${fileName(box.place.file)}:${box.place.line}`;
    return element("button", { title, onclick: () => this.select(box) }, box.name);
  }
}
