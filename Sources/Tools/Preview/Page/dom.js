export const $ = (selector) => document.querySelector(selector);

/** Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const { style, ...rest } = properties;
  const node = Object.assign(document.createElement(tag), rest);
  Object.assign(node.style, style);
  node.append(...children.filter(Boolean));
  return node;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#i-${name}`);
  svg.append(use);
  return svg;
}

export function copyButton(title, text) {
  const button = element("button", { title, ariaLabel: title, className: "small" }, icon("copy"));
  button.onclick = async () => {
    await navigator.clipboard.writeText(text());
    button.replaceChildren(icon("done"));
    setTimeout(() => button.replaceChildren(icon("copy")), 1200);
  };
  return button;
}

/** Calls `move` with the press and with each move until the release. */
export function onDrag(node, move) {
  node.onpointerdown = (press) => {
    if (press.button !== 0) return;
    node.setPointerCapture(press.pointerId);
    node.onpointermove = (event) => move(event, press);
    node.onlostpointercapture = () => (node.onpointermove = null);
    move(press, press);
  };
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const rounded = (value, digits = 2) => String(Number(value.toFixed(digits)));
export const fileName = (path) => path.split("/").at(-1);
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
