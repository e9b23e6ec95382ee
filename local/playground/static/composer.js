// The message field, with its drafts and its menu of commands.

import { byId, element } from "./dom.js";

const [draft, menu] = [byId("draft"), byId("menu")];

let draftKey;
let commands = [];
let selected = -1;

// Each player has a draft of their own in each chat. It outlives a reload of the page.
export function showComposer(player, chat, offered) {
  commands = offered;
  if (draftKey === `draft ${player} ${chat}`) return;
  draftKey = `draft ${player} ${chat}`;
  draft.value = sessionStorage[draftKey] ?? "";
  closeMenu();
}

// `say` gets what was typed, and `run` a command that was picked from the menu.
export function onSend({ say, run }) {
  const pick = (option) => {
    if (draft.value.startsWith("/")) setDraft("");
    closeMenu();
    run(option.dataset.name);
  };
  menu.onclick = (event) => event.target.closest("button") && pick(event.target.closest("button"));
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    if (selected >= 0) return pick(menu.children[selected]);
    if (draft.value.trim()) say(draft.value);
    setDraft("");
    closeMenu();
  };
}

function setDraft(text) {
  sessionStorage[draftKey] = draft.value = text;
}

function openMenu(prefix) {
  const matching = commands.filter(({ command }) => `/${command}`.startsWith(prefix.toLowerCase()));
  menu.replaceChildren(...matching.map(({ command, description }) => element(
    "button",
    { id: `menu-${command}`, role: "option", tabindex: -1, "data-name": `/${command}`, "data-testid": `menu-${command}` },
    element("b", {}, `/${command}`),
    element("span", {}, description),
  )));
  menu.hidden = !matching.length;
  select(-1);
}

function closeMenu() {
  menu.hidden = true;
  select(-1);
}

function select(index) {
  selected = index;
  [...menu.children].forEach((option, at) => (option.ariaSelected = at === index));
  menu.children[index]?.scrollIntoView({ block: "nearest" });
  draft.setAttribute("aria-activedescendant", menu.children[index]?.id ?? "");
  draft.ariaExpanded = !menu.hidden;
}

draft.oninput = () => {
  sessionStorage[draftKey] = draft.value;
  if (draft.value.startsWith("/")) openMenu(draft.value);
  else closeMenu();
};

document.addEventListener("keydown", (event) => {
  // While Chinese is being composed, these keys belong to the input method.
  if (menu.hidden || event.isComposing) return;
  const count = menu.children.length;
  if (event.key === "Escape") closeMenu();
  else if (event.key === "ArrowDown") select((selected + 1) % count);
  else if (event.key === "ArrowUp") select((Math.max(selected, 0) + count - 1) % count);
  else return;
  event.preventDefault();
  draft.focus();
});

byId("open-menu").onclick = () => {
  if (menu.hidden) openMenu("/");
  else closeMenu();
  draft.focus();
};
byId("scroller").addEventListener("click", closeMenu);
