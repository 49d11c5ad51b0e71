import { $, clamp, copyButton, element, icon, onDrag, rounded } from "./dom.js";

/**
 * A control is `{nodes, show(typed, known)}`, and hands `set` its value as `--set` would take it.
 * `known` is the value that the scene last loaded with.
 */
const controls = {
  number: numberControl,
  time: (param, set, label) => numberControl(param, set, label, "s"),
  angle: (param, set, label) => numberControl(param, set, label, "°"),
  string: (param, set) => field("textarea", set, { rows: 1 }),
  data: (param, set) => field("textarea", set, { rows: 3, className: "data" }),

  bool(param, set) {
    const box = element("input", { type: "checkbox", role: "switch", onchange: () => set(String(box.checked)) });
    return { nodes: [box], show: (text) => (box.checked = text === "true") };
  },

  choice({ options }, set) {
    const items = options.map((name) => element("option", {}, name));
    const menu = element("select", { onchange: () => set(menu.value) }, ...items);
    return { nodes: [menu], show: (text) => (menu.value = text) };
  },

  color(param, set) {
    const text = field("input", set);
    let alpha = "";
    const well = element("input", { type: "color", oninput: () => set(well.value + alpha) });
    function show(typed, known) {
      const hex = /^#([\da-f]{2}){3,4}$/i.test(typed) ? typed : known;
      text.show(typed);
      [well.value, alpha] = [hex.slice(0, 7), hex.slice(7)];
    }
    return { nodes: [well, ...text.nodes], show };
  },

  point(param, set) {
    const axes = [0, 1].map(() => field("input", () => set(axes.map(({ nodes }) => nodes[0].value).join(", "))));
    function show(typed, known) {
      const parts = (typed.includes(",") ? typed : known).replace(/[[\]]/g, "").split(",");
      axes.forEach((axis, index) => axis.show(parts[index]?.trim() ?? ""));
    }
    return { nodes: axes.flatMap(({ nodes }) => nodes), show };
  },
};

/** What is being typed is never replaced. */
function field(tag, set, properties = {}) {
  const node = element(tag, { spellcheck: false, oninput: () => set(node.value), ...properties });
  return { nodes: [node], show: (text) => node !== document.activeElement && (node.value = text) };
}

function numberControl({ range, value }, set, label, unit = "") {
  const [low, high] = range ?? [-Infinity, Infinity];
  const isBounded = Number.isFinite(high - low) && high > low;
  const reach = isBounded ? high - low : Math.abs(Number(value)) || 1;
  const isCount = unit !== "s" && reach >= 3 && [value, ...(range ?? [])].every((n) => Number.isInteger(Number(n)));
  const step = isCount ? 1 : 10 ** Math.floor(Math.log10(Math.min(reach, 1e9) / 100));
  const text = field("input", set, { className: "number" });
  const [input] = text.nodes;
  let current = 0;
  function nudge(from, steps) {
    if (!Number.isFinite(from)) return;
    current = clamp(from + steps * step, low, high);
    set((input.value = rounded(current, 9)));
  }
  input.onkeydown = (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    nudge(current, direction * (event.shiftKey ? 10 : 1));
  };
  let atPress = 0;
  label.classList.add("draggable");
  onDrag(label, (event, press) => {
    if (event === press) atPress = current;
    else nudge(atPress, Math.round((event.clientX - press.clientX) / 2));
  });
  const slider = isBounded && element("input", { type: "range", min: low, max: high, step });
  if (slider) slider.oninput = () => set(slider.value);
  function show(typed, known) {
    text.show(typed);
    current = Number(Number.isFinite(Number(typed)) ? typed : known);
    if (!slider) return;
    slider.value = current;
    slider.style.setProperty("--share", `${clamp((current - low) / (high - low), 0, 1) * 100}%`);
  }
  const box = element("span", { className: "measure" }, input, unit && element("span", {}, unit));
  return { nodes: [slider, box].filter(Boolean), show };
}

const shellWord = (text) => (/^[\w=.,:%/+@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The scene's params, Reduce Motion, and the flags that say the same. */
export class Params {
  #rows = new Map();
  #declared = "";

  constructor(scene) {
    this.scene = scene;
    $("#reset").onclick = () => scene.choose(() => scene.overrides.clear());
    $("#reduce-motion").onchange = ({ target }) => scene.choose(() => (scene.reduceMotion = target.checked));
    $("#flags h2").append(copyButton("Copy the flags", () => this.#flags.join(" ")));
  }

  /** Whether the problem is a bad value, which shows beside its control. */
  owns(problem) {
    return [...this.#rows.keys()].some((name) => isAbout(name, problem));
  }

  update() {
    const { movie, overrides, problems, reduceMotion } = this.scene;
    const params = movie?.params ?? [];
    // Controls outlast reloads, or one would vanish from under the pointer.
    const declared = JSON.stringify(movie && params.map(({ value, swatch, ...declaration }) => declaration));
    if (declared !== this.#declared) {
      this.#declared = declared;
      this.#rows = new Map(params.map((param) => [param.name, this.#row(param)]));
      const advice = movie ? "Declare params to get controls for them." : "They show once the scene loads.";
      const nodes = [...this.#rows.values()].map((row) => row.node);
      $("#params").replaceChildren(...(nodes.length ? nodes : [element("p", { className: "quiet" }, advice)]));
    }
    for (const { name, value, swatch } of params) {
      const { node, control, fault } = this.#rows.get(name);
      const problem = problems.find((problem) => isAbout(name, problem));
      control.show(overrides.get(name) ?? value, swatch ?? value);
      node.classList.toggle("changed", overrides.has(name));
      fault.textContent = [problem?.message.slice(`--set ${name}: `.length), problem?.hint].filter(Boolean).join("; ");
    }
    $("#reset").hidden = overrides.size === 0;
    $("#reduce-motion").checked = reduceMotion;
    $("#flags").hidden = this.#flags.length === 0;
    $("#flags code").replaceChildren(...this.#flags.map((flag) => element("div", {}, flag)));
  }

  get #flags() {
    const flags = [...this.scene.overrides].map(([name, value]) => `--set ${shellWord(`${name}=${value}`)}`);
    if (this.scene.canvas) flags.push(`--canvas ${shellWord(this.scene.canvas)}`);
    return this.scene.reduceMotion ? [...flags, "--reduce-motion"] : flags;
  }

  #row(param) {
    const { scene } = this;
    const { name, type, doc } = param;
    const label = element("span", { className: "name", title: name }, name);
    const control = controls[type](param, (text) => scene.choose(() => scene.overrides.set(name, text)), label);
    const reset = element("button", { className: "small", title: `Reset ${name}` }, icon("reset"));
    reset.onclick = () => scene.choose(() => scene.overrides.delete(name));
    const fault = element("p", { className: "fault" });
    const inputs = element("div", { className: "control" }, ...control.nodes);
    for (const input of inputs.querySelectorAll("input, select, textarea")) input.ariaLabel = name;
    const note = doc && element("p", { className: "quiet" }, doc);
    const node = element("div", { className: `param ${type}` }, label, reset, inputs, note, fault);
    node.dataset.name = name;
    return { node, control, fault };
  }
}

const isAbout = (name, { rule, message }) =>
  rule === "bad-option" && message.startsWith(`--set ${name}: `) && !message.endsWith("no such param");
