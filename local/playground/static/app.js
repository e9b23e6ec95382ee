// Who is playing in this tab, and what their taps and keys do.

import { goToLatest, markPending, showChat } from "./chat.js";
import { onClock, showClock } from "./clock.js";
import { onSend, replyTo, showComposer } from "./composer.js";
import { avatar, byId, element, reconcile } from "./dom.js";
import { setServerTime } from "./richtext.js";
import { act, Refusal, watch } from "./server.js";
import { browserLanguage, language, speak, words } from "./words.js";

const ANSWER_MS = 15000;
const lastRead = new Map();

let me = Number(sessionStorage.player ?? 0);
let chat = sessionStorage.chat ?? "group";
let screen;
let taps = [];
let quickStart;
let noticeTimer;
let lastTapAt = -Infinity;

function become(player) {
  sessionStorage.player = me = player;
  taps = [];
  byId("notice").hidden = true;
  watch(me, {
    connect: () => act("open", { language: browserLanguage }),
    missing: () => become(0),
    online: (online) => (byId("offline").hidden = online),
    show(next) {
      // A lower revision means that the server has restarted, with new chats.
      if (next.revision < screen?.revision) lastRead.clear();
      const arrived = next.me !== screen?.me || (performance.now() - lastTapAt < ANSWER_MS && newPanel(next));
      screen = next;
      setServerTime(screen.now);
      draw();
      if (arrived) goToLatest();
      settleTaps();
      finishQuickStart();
    },
  });
}

// The quick start sends /start, and taps the guided game's button as soon as the bot offers it.
function finishQuickStart() {
  const offers = (message) => message.keyboard.flat().some((button) => button.callback_data === quickStart);
  const welcome = quickStart && screen.chats.private.messages.find(offers);
  if (!welcome) return;
  tap(welcome.key, quickStart);
  quickStart = undefined;
}

function newPanel(next) {
  const newest = screen.chats[chat].messages.at(-1)?.key ?? 0;
  return next.chats[chat].messages.some((message) => message.key > newest && (message.ephemeral || chat === "private"));
}

function openChat(name) {
  sessionStorage.chat = chat = name;
  byId("notice").hidden = true;
  draw();
  goToLatest();
}

function draw() {
  speak(screen.players[me].language);
  const players = screen.players.map(({ name }, index) => ({ name, index, language }));
  reconcile(byId("players"), players, playerButton);
  [...byId("players").children].forEach((button, index) => (button.ariaPressed = index === me));
  byId("invite").hidden = screen.full;
  drawTabs();
  showChat(screen, chat);
  byId("composer").hidden = chat === "private" && !screen.chats.private.messages.length;
  byId("start").hidden = !byId("composer").hidden;
  byId("welcome").hidden = !screen.quickStart;
  showComposer(screen, chat);
  showClock(screen.botDown);
  byId("draft").placeholder = words.messageAs(screen.players[me].name);
  reconcile(byId("switches"), Object.keys(screen.switches).map((name) => ({ name, language })), quirkSwitch);
  for (const box of byId("switches").querySelectorAll("input")) box.checked = box.wanted ?? screen.switches[box.name];
}

function playerButton({ name, index }) {
  const button = element(
    "button",
    { "data-testid": "player", "data-player": index, title: name, "aria-label": name },
    avatar(name, index),
    element("bdi", {}, name),
    index === 0 && element("small", { class: "wide" }, words.admin),
  );
  button.onclick = () => become(index);
  return button;
}

function quirkSwitch({ name }) {
  const box = element("input", { type: "checkbox", role: "switch", name, "data-testid": `quirk-${name}` });
  box.onchange = async () => {
    box.wanted = box.checked;
    await attempt("toggle", { switch: name, on: box.checked });
    delete box.wanted;
  };
  return element("label", {}, element("span", {}, words[name]), box);
}

function drawTabs() {
  const names = {
    group: [screen.title, words.members(screen.players.length + 1)],
    private: [screen.bot.name, words.privateChat],
  };
  for (const tab of byId("tabs").children) {
    const name = tab.dataset.chat;
    const { messages } = screen.chats[name];
    if (name === chat) lastRead.set(`${me} ${name}`, messages.at(-1)?.key ?? 0);
    const read = lastRead.get(`${me} ${name}`) ?? 0;
    const unread = messages.filter((message) => message.key > read && message.player !== me).length;
    [tab.querySelector("b").textContent, tab.querySelector("small").textContent] = names[name];
    Object.assign(tab.querySelector(".badge"), { textContent: unread, hidden: !unread });
    tab.ariaPressed = name === chat;
  }
}

async function attempt(name, fields) {
  try {
    return await act(name, fields);
  } catch (error) {
    notify(error instanceof Refusal ? words.refused : words.offline);
    return undefined;
  }
}

function notify(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), 2500 + 30 * text.length);
}

function run(command, replied) {
  return say(chat === "group" && !command.includes("@") ? `${command}@${screen.bot.username}` : command, replied);
}

function say(text, replied) {
  goToLatest();
  return attempt("say", { player: me, chat, text, reply_to: replied });
}

async function tap(message, data) {
  const pending = { message, data };
  lastTapAt = performance.now();
  taps.push(pending);
  markPending(taps);
  pending.id = (await attempt("press", { player: me, message, data }))?.tap;
  setTimeout(() => {
    if (taps.includes(pending)) notify(words.unanswered);
    forget(pending);
  }, ANSWER_MS);
  if (pending.id) settleTaps();
  else forget(pending);
}

function forget(pending) {
  taps = taps.filter((other) => other !== pending);
  markPending(taps);
}

function settleTaps() {
  for (const pending of taps) {
    const answer = screen.answers[pending.id];
    if (!answer) continue;
    forget(pending);
    if (answer.url) follow(answer.url);
    if (answer.text && answer.show_alert) {
      byId("alert").querySelector("p").textContent = answer.text;
      byId("alert").showModal();
    } else if (answer.text) notify(answer.text);
  }
  markPending(taps);
}

function follow(url) {
  // Telegram would ask where to send a shared link. The playground opens it, as its receiver would.
  if (url.startsWith("https://t.me/share/url?")) return follow(new URL(url).searchParams.get("url"));
  const link = new RegExp(`^(?:https://)?t\\.me/${screen.bot.username}(?:\\?(startgroup|start)\\b.*)?$`, "i").exec(url);
  if (link) {
    openChat(link[1] === "startgroup" ? "group" : "private");
    if (link[1] === "start") attempt("follow", { player: me, url });
  } else if (/^https?:/.test(url)) window.open(url, "_blank", "noopener,noreferrer");
}

function saveProfile() {
  const name = [...byId("name").value.trim()].slice(0, 64).join("") || screen.players[me].name;
  attempt("profile", { player: me, name, language: byId("language").value });
}

byId("stage").addEventListener("click", (event) => {
  const target = event.target.closest("[data-callback], [data-url], [data-command], [data-reply]");
  if (!target) return;
  event.preventDefault();
  const { callback, url, command, reply } = target.dataset;
  if (callback) tap(Number(target.closest("[data-key]").dataset.key), callback);
  else if (url) follow(url);
  else if (reply) replyTo(Number(reply));
  else run(command);
});

onSend({ say, run });
onClock(attempt);
byId("quick-start").onclick = () => {
  quickStart = screen.quickStart;
  openChat("private");
  say("/start");
};
byId("start").onclick = () => say("/start");
for (const tab of byId("tabs").children) tab.onclick = () => openChat(tab.dataset.chat);

byId("invite").onclick = async () => {
  const invited = await attempt("invite", { language });
  if (invited) become(invited.player);
};
byId("open-settings").onclick = () => {
  byId("name").value = screen.players[me].name;
  byId("language").value = screen.players[me].language;
  byId("settings").showModal();
};
byId("name").onchange = byId("language").onchange = saveProfile;
byId("restart").onclick = () => {
  attempt("restart", { player: me });
  byId("settings").close();
};
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
}

speak(browserLanguage);
become(me);
