// Turns a message's text and entities into nodes. Entities count UTF-16 units, as JavaScript does.

import { element } from "./dom.js";
import { language } from "./words.js";

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s", code: "code", pre: "pre", blockquote: "blockquote" };
const COMMAND = /((?<![\w/<>])\/\w{1,64}(?:@\w{3,32})?(?![\w/<>]))/;
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

let skew = 0;

export function setServerTime(seconds) {
  skew = seconds - Date.now() / 1000;
}

export const serverTime = () => Date.now() / 1000 + skew;

export function richText(text, entities) {
  const waiting = [...entities];
  const fill = (parent, from, to) => {
    let at = from;
    while (waiting.length && waiting[0].offset < to) {
      const entity = waiting.shift();
      const end = entity.offset + entity.length;
      parent.append(...plain(text.slice(at, entity.offset), parent));
      const node = fill(nodeFor(entity), entity.offset, end);
      parent.append(node);
      // A block ends its own line.
      at = node.matches("blockquote, pre") && text[end] === "\n" && end < to ? end + 1 : end;
      if (waiting[0]?.offset < at) at = end;
    }
    parent.append(...plain(text.slice(at, to), parent));
    return parent;
  };
  const root = fill(element("span", { "data-testid": "text" }), 0, text.length);
  tick(root);
  return root;
}

function plain(text, parent) {
  if (parent.matches("a, code, pre")) return [text];
  return text.split(COMMAND).map((part, index) =>
    index % 2 ? element("a", { href: "#", "data-command": part, "data-testid": "command" }, part) : part);
}

function nodeFor(entity) {
  switch (entity.type) {
    case "expandable_blockquote":
      return element("blockquote", { "data-fold": "", "data-testid": "expandable", tabindex: 0 });
    case "spoiler":
      return element("span", { "data-fold": "", "data-testid": "spoiler", class: "spoiler", tabindex: 0 });
    case "text_link":
      return element("a", { href: "#", "data-url": entity.url, "data-testid": "link" });
    case "date_time":
      return element("time", { "data-unix": entity.unix_time, "data-format": entity.date_time_format });
    default:
      return element(TAGS[entity.type] ?? "span");
  }
}

export function tick(root) {
  for (const node of root.querySelectorAll("time[data-unix]:not([data-format=''])")) {
    const [unix, format] = [Number(node.dataset.unix), node.dataset.format];
    const text = format === "r" ? relative(unix - serverTime()) : absolute(unix, format);
    if (node.textContent !== text) node.textContent = text;
  }
}

function relative(seconds) {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
}

function absolute(unix, format) {
  const options = {};
  if (format.includes("w")) options.weekday = "long";
  if (/d/i.test(format)) Object.assign(options, { year: "numeric", month: format.includes("D") ? "long" : "numeric", day: "numeric" });
  if (/t/i.test(format)) Object.assign(options, { hour: "2-digit", minute: "2-digit", second: format.includes("T") ? "2-digit" : undefined });
  return new Date(unix * 1000).toLocaleString(language, options);
}
