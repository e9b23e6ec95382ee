// The message field, with its drafts, the message that it replies to, and its menu of commands.

import { authorOf, quote } from "./chat.js";
import { byId, element } from "./dom.js";

const [draft, menu] = [byId("draft"), byId("menu")];
// By draft, the key of the message that it replies to.
const replies = new Map();

let draftKey;
let commands = [];
let quotes = [];
let selected = -1;

// Each player has a draft of their own in each chat. Its text outlives a reload of the page.
export function showComposer(screen, chat) {
  commands = screen.chats[chat].commands;
  quotes = screen.chats[chat].messages.map((message) => ({ ...message, author: authorOf(screen, message) }));
  if (draftKey !== `draft ${screen.me} ${chat}`) {
    draftKey = `draft ${screen.me} ${chat}`;
    draft.value = sessionStorage[draftKey] ?? "";
    closeMenu();
  }
  showReply();
}

export function replyTo(key) {
  replies.set(draftKey, key);
  showReply();
  draft.focus();
}

// `say` gets what was typed, and `run` a command that was picked from the menu. Both give nothing if they fail.
export function onSend({ say, run }) {
  const pick = ({ dataset }) => send((replied) => run(dataset.name, replied), draft.value.startsWith("/"));
  menu.onclick = (event) => event.target.closest("button") && pick(event.target.closest("button"));
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    const text = draft.value;
    if (selected >= 0) pick(menu.children[selected]);
    else if (text.trim()) send((replied) => say(text, replied), true);
  };
}

// The field is emptied at once. What could not be sent comes back, ahead of anything typed meanwhile.
async function send(deliver, usesDraft) {
  const [key, text, replied] = [draftKey, usesDraft ? draft.value : "", replies.get(draftKey)];
  if (usesDraft) setDraft(key, "");
  replyTo(undefined);
  closeMenu();
  if (await deliver(replied)) return;
  setDraft(key, [text, sessionStorage[key]].filter(Boolean).join(" "));
  replies.set(key, replies.get(key) ?? replied);
  showReply();
}

function setDraft(key, text) {
  sessionStorage[key] = text;
  if (key === draftKey) draft.value = text;
}

function showReply() {
  const replied = quotes.find(({ key }) => key === replies.get(draftKey));
  if (replied) byId("replied").replaceChildren(quote(replied));
  else replies.delete(draftKey);
  byId("replying").hidden = !replied;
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

byId("cancel-reply").onclick = () => replyTo(undefined);
byId("open-menu").onclick = () => {
  if (menu.hidden) openMenu("/");
  else closeMenu();
  draft.focus();
};
byId("scroller").addEventListener("click", closeMenu);
