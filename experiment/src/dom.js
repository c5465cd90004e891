// Pages are built from nodes and never from HTML strings, so text from the config or the link stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const paragraphs = (...texts) =>
  html(
    "div",
    { class: "prose" },
    texts.filter(Boolean).map((text) => html("p", {}, text)),
  );
