// The pattern in an element's content, whatever markup a blog or a forum has put around its lines.

const BLOCKS = "p, div, pre, li, tr, blockquote";

/**
 * An element's text as its author typed it, without the page's indentation.
 * @param {Element} element
 * @returns {string}
 */
export function typedText(element) {
  /** Each block, and each run of text between blocks. @type {(Element | string)[]} */
  const parts = [""];
  for (const node of element.childNodes) {
    if (node instanceof Element && (node.matches(BLOCKS) || node.querySelector(BLOCKS))) {
      parts.push(node, "");
    } else {
      parts[parts.length - 1] += inlineText(node);
    }
  }
  const isPre = element.closest("pre")?.closest("life-viewer") != null;
  return parts
    .flatMap((part) => (part instanceof Element ? typedText(part) : unindented(part, isPre) || []))
    .join("\n");
}

/**
 * A `<br>` is "\r" here, and a comment "\0". The parser leaves neither in a page's text.
 * @param {Node} node
 * @returns {string}
 */
function inlineText(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof Comment) return "\0";
  return node instanceof HTMLBRElement ? "\r" : [...node.childNodes].map(inlineText).join("");
}

/**
 * @param {string} text
 * @param {boolean} isPre Otherwise the first line follows a tag, and tells nothing of the indentation.
 */
function unindented(text, isPre) {
  const lines = text
    .split("\n")
    .filter((line, at) => at === 0 || !line.includes("\0") || line.replaceAll("\0", "").trim())
    .join("\n")
    .replaceAll("\0", "")
    .replace(/\r[ \t]*\n/g, "\n")
    .replace(/\n([ \t]*)\r/g, "\n$1")
    .trimEnd()
    .split("\n");
  const first = isPre ? [] : lines.splice(0, 1).map((line) => line.replace(/^[ \t]+/, ""));
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/[^ \t]/)) : least),
    Infinity,
  );
  const all = [...first, ...lines.map((line) => line.slice(indent))];
  return all.join("\n").replaceAll("\r", "\n").replace(/^\n+/, "");
}
