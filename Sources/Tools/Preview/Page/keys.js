import { $, element } from "./dom.js";

const CAPS = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }) {
  if (target.matches("textarea, select, input:not([type])")) return true;
  if (target.matches("[type=range]")) return /^(Arrow|Home|End)/.test(key);
  return key === " " && target.matches("button, input");
}

/** Each shortcut is `[description, {key: action}]`, and the help lists them in that order. */
export function bindKeys(shortcuts) {
  const help = $("#keys");
  const toggleHelp = () => (help.open ? help.close() : help.showModal());
  const all = [...shortcuts, ["These shortcuts", { "?": toggleHelp }]];
  const actions = new Map(all.flatMap(([, keys]) => Object.entries(keys)));
  const cap = (key) => CAPS[key] ?? key[0].toUpperCase() + key.slice(1);
  for (const [description, keys] of all) {
    const caps = Object.keys(keys).map((key) => element("kbd", {}, key.split("+").map(cap).join(" ")));
    $("#keys dl").append(element("dt", {}, description), element("dd", {}, ...caps));
  }
  $("#show-keys").onclick = help.onclick = toggleHelp;

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Escape" && (help.open || target !== document.body)) return target.blur();
    const action = [event.shiftKey && `Shift+${key}`, key, key.toLowerCase()].map(actions.get, actions).find(Boolean);
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  // A clicked button or switch would keep the focus, and Space would press it again.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, label, [type=checkbox]")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
  addEventListener("click", ({ target }) => target.matches("[type=checkbox]:not(:focus-visible)") && target.blur());
}
