// A paste from a document or a web page keeps its headings, lists and tables, as Markdown.

const BLOCKS = "p, div, ul, ol, table, section, article, dl, dt, dd, pre";

function markdownOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("style, script")) return "";
  const inner = [...node.childNodes].map(markdownOf).join("");
  const line = inner.replace(/\s+/g, " ").trim();
  const level = node.nodeName.match(/^H([1-6])$/)?.[1];
  if (level) return line && `\n\n${"#".repeat(level)} ${line}\n\n`;
  if (node.matches("br")) return "\n";
  if (node.matches("li")) return `\n- ${inner.trim().replace(/\n+/g, "\n  ")}`;
  if (node.matches("td, th")) return `| ${line.replaceAll("|", "/")} `;
  if (node.matches("tr")) {
    const first = node === node.closest("table").querySelector("tr");
    return `\n${line} |${first ? `\n${"|---".repeat(node.children.length)}|` : ""}`;
  }
  if (node.matches("blockquote")) return `\n\n${inner.trim().replace(/^/gm, "> ")}\n\n`;
  return node.matches(BLOCKS) ? `\n\n${inner}\n\n` : inner;
}

/** Only where the clipboard has headings: cells and plain lines paste better as they are. */
export function pasteWithHeadings(event) {
  const html = event.clipboardData.getData("text/html");
  // Without its styles, which this page's policy would refuse aloud.
  const bare = html.replace(/<style[^]*?<\/style>|\sstyle=("[^"]*"|'[^']*')/gi, "");
  const { body } = new DOMParser().parseFromString(bare, "text/html");
  if (!body.querySelector("h1, h2, h3, h4, h5, h6")) return;
  event.preventDefault();
  const field = event.target;
  const text = markdownOf(body).replace(/^ +$| +$/gm, "").replace(/\n{3,}/g, "\n\n").trim();
  field.setRangeText(`${text}\n`, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
