// Draws one chat's messages, and keeps the right part of it in sight.

import { avatar, byId, element, reconcile } from "./dom.js";
import { richText, tick } from "./richtext.js";
import { language, words } from "./words.js";

const NEAR_BOTTOM = 60;
const [scroller, list] = [byId("scroller"), byId("messages")];

let following = true;
let lastTop = 0;

export function showChat(screen, chat) {
  const bubbles = screen.chats[chat].messages.map((message) => ({
    ...message,
    me: screen.me,
    author: authorOf(screen, message),
    replied: message.replied && { ...message.replied, author: authorOf(screen, message.replied) },
    inGroup: chat === "group",
    language,
  }));
  const restoreFocus = rememberFocus();
  reconcile(list, bubbles, (message) => (message.joined.length || message.left ? service(message) : bubble(message)));
  Object.assign(list.dataset, { player: screen.me, chat, empty: words.emptyPrivate });
  restoreFocus();
  keepPlace();
}

export function authorOf(screen, { player }) {
  return player === null ? screen.bot.name : screen.players[player].name;
}

export function quote({ player, author, text }) {
  return element(
    "div",
    { class: `quote hue-${player ?? "bot"}`, "data-testid": "quote" },
    element("bdi", {}, author),
    element("span", { dir: "auto" }, text || words.photo),
  );
}

export function goToLatest() {
  following = true;
  keepPlace();
}

export function markPending(taps) {
  for (const button of list.querySelectorAll("[data-callback]")) {
    const message = Number(button.closest("[data-key]").dataset.key);
    button.ariaBusy = taps.some((tap) => tap.message === message && tap.data === button.dataset.callback);
  }
}

// An edit rebuilds its message. The focus goes back to the same button, or else to the message itself:
// another button may have taken its place, and a second Enter must not press that.
function rememberFocus() {
  const focused = document.activeElement;
  const key = focused.closest("[data-key]")?.dataset.key;
  return () => {
    if (!key || focused.isConnected) return;
    const message = list.querySelector(`[data-key="${key}"]`) ?? list.lastElementChild;
    const buttons = [...(message?.querySelectorAll(".row button") ?? [])];
    const { callback, url } = focused.dataset;
    const same = buttons.find(({ dataset }) => dataset.callback === callback && dataset.url === url);
    (same ?? buttons.find(({ title }) => title === focused.title) ?? message)?.focus({ preventScroll: true });
  };
}

function keepPlace() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
  byId("latest").hidden = following;
}

function service(message) {
  const text = message.left ? words.left(message.left) : words.joined(message.joined.join(", "));
  return element("div", { class: "service", "data-testid": "service" }, text);
}

function bubble(message) {
  const fromBot = message.player === null;
  const mine = message.player === message.me;
  const signed = message.inGroup && !mine;
  const time = new Date(message.at * 1000).toLocaleTimeString(language, { timeStyle: "short", hourCycle: "h23" });
  return element(
    "article",
    {
      class: `message ${mine ? "mine" : ""} ${message.keyboard.length || message.photo ? "full" : ""}`,
      "data-testid": "message",
      "data-key": message.key,
      tabindex: -1,
      "data-from": fromBot ? "bot" : message.player,
      "data-ephemeral": String(message.ephemeral),
    },
    signed && (fromBot ? element("img", { class: "avatar", src: "icon.svg", alt: "" }) : avatar(message.author, message.player)),
    element(
      "div",
      { class: "content" },
      element(
        "div",
        { class: "bubble" },
        (signed || message.ephemeral) && element(
          "header",
          {},
          signed && element("bdi", { class: `hue-${message.player ?? "bot"}` }, message.author),
          message.ephemeral && element("small", { "data-testid": "only-you" }, words.onlyYou),
        ),
        message.replied && quote(message.replied),
        message.photo && photo(message),
        element("div", { class: "text", dir: "auto" }, richText(message.text, message.entities), element("small", { class: "sent" }, time)),
      ),
      ...message.keyboard.map((row) => element("div", { class: "row" }, ...row.map(key))),
    ),
    !message.ephemeral && element(
      "button",
      { class: "reply", "data-testid": "reply", "data-reply": message.key, title: words.reply, "aria-label": words.reply },
      "↩\uFE0E",
    ),
  );
}

function photo(message) {
  // The file's id is in the address so that the browser fetches the new picture after an edit.
  const { width, height, file_id: file } = message.photo;
  const src = `api/photo?player=${message.me}&message=${message.key}&file=${file}`;
  return element("img", { class: "photo", "data-testid": "photo", src, width, height, alt: words.photo });
}

function key(button) {
  const action = { "data-callback": button.callback_data, "data-url": button.url };
  return element("button", { "data-testid": "button", "data-style": button.style, title: button.text, ...action }, button.text);
}

scroller.addEventListener("scroll", () => {
  // Content that grows also moves the bottom away; only scrolling up means that the reader left it.
  const atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_BOTTOM;
  following = atBottom || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
  byId("latest").hidden = following;
});

function unfold(event) {
  if (event.type === "keydown" && event.key !== "Enter") return;
  if (!event.target.closest("a")) event.target.closest("[data-fold]")?.classList.toggle("open");
}

list.addEventListener("click", unfold);
list.addEventListener("keydown", unfold);
byId("latest").addEventListener("click", goToLatest);
const resized = new ResizeObserver(keepPlace);
resized.observe(list);
resized.observe(scroller);
setInterval(() => tick(list), 1000);
