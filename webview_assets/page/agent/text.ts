export function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Page text must not pass for a ref, or for the mark that stands for a frame. */
export function defuse(text: string): string {
  if (!text.includes("[") && !text.includes("\0")) return text;
  // Unseen characters are dropped later, which would complete a ref that they break up.
  return text.replace(/\[(\p{C}*e\p{C}*\d[\d\p{C}]*)\]/gu, "($1)").replaceAll("\0", "");
}
