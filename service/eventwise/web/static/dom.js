export const $ = (id) => document.getElementById(id);

// Children are nodes or text. Nothing on this page is ever parsed as HTML.
export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children) node.append(child);
  return node;
}

export const percent = (share) => `${Math.round(100 * share)}%`;
