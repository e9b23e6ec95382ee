export const byId = (id) => document.getElementById(id);

// Strings among the children become text nodes. Nothing on this page is ever parsed as HTML.
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export function avatar(name, player) {
  const [{ segment: initial }] = new Intl.Segmenter().segment(/^[小阿大]./.test(name) ? name.slice(1) : name);
  return element("span", { class: `avatar hue-${player}`, "aria-hidden": "true" }, initial);
}

// Make `parent` show `items`, rebuilding only those whose JSON changed, so that focus and scrolling survive.
export function reconcile(parent, items, build) {
  const old = new Map([...parent.children].map((node) => [node.source, node]));
  const nodes = items.map((item) => {
    const source = JSON.stringify(item);
    return old.get(source) ?? Object.assign(build(item), { source });
  });
  for (const node of old.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}
