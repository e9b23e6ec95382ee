// The bar that moves the playground's clock on, and takes the bot down.

import { byId, element, reconcile } from "./dom.js";
import { serverTime } from "./richtext.js";
import { language } from "./words.js";

const SKIPS = [[30, "second", 1], [1, "minute", 60], [10, "minute", 60], [1, "hour", 3600], [8, "hour", 3600]];
const [bar, outage, opener] = [byId("clock"), byId("outage"), byId("open-clock")];

export function showClock(botDown) {
  outage.checked = outage.wanted ?? botDown;
  // A bot that is down would otherwise look broken.
  if (botDown) open(true);
  opener.disabled = botDown;
  reconcile(byId("skips"), SKIPS.map((skip) => ({ skip, language })), skipButton);
  showTime();
}

// `attempt` sends an act to the server.
export function onClock(attempt) {
  byId("skips").onclick = ({ target }) => target.value && attempt("skip", { seconds: Number(target.value) });
  outage.onchange = async () => {
    outage.wanted = outage.checked;
    await attempt("outage", { on: outage.checked });
    delete outage.wanted;
  };
}

function skipButton({ skip: [count, unit, seconds] }) {
  const label = count.toLocaleString(language, { style: "unit", unit });
  return element("button", { value: count * seconds, "data-testid": `skip-${count * seconds}` }, `+${label}`);
}

function showTime() {
  const parts = { weekday: "short", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23", timeZoneName: "short" };
  byId("now").textContent = new Date(serverTime() * 1000).toLocaleString(language, parts);
}

function open(shown) {
  bar.hidden = !shown;
  opener.ariaExpanded = shown;
}

opener.onclick = () => open(bar.hidden);
setInterval(showTime, 1000);
