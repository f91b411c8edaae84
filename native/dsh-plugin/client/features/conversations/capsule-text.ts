// A capsule as the model reads it: JSON between tags. The page reads the same text back to draw it.
import type { Found } from "../../dsh/composer-chips";

export interface Annotation {
  passage: string;
  comment?: string;
}

export interface Discussion {
  id: string;
  passage?: string;
  messages: { role: "user" | "assistant"; text: string }[];
}

export type Capsule =
  { tag: "annotations"; body: Annotation[] } | { tag: "side_conversation"; body: Discussion };

export function writeCapsule({ tag, body }: Capsule): string {
  const numbered = tag === "annotations" ? body.map((each, index) => ({ number: index + 1, ...each })) : body;
  // With no `<` before a slash, quoted text cannot close the tag.
  return `<${tag}>\n${JSON.stringify(numbered).replaceAll("</", "<\\/")}\n</${tag}>`;
}

export function findCapsule(text: string, from = 0): Found<Capsule> | undefined {
  const pattern = /<(annotations|side_conversation)>\n([^\n]*)\n<\/\1>/g;
  pattern.lastIndex = from;
  for (const { 0: whole, 1: tag, 2: json = "", index } of text.matchAll(pattern)) {
    const data = parse(tag, json);
    if (data) return { start: index, end: index + whole.length, data };
  }
  return undefined;
}

/** Anyone can type the tags, and what does not fit stays plain text. */
function parse(tag: string | undefined, json: string): Capsule | undefined {
  const texts = (...values: unknown[]) => values.every((value) => typeof value === "string");
  try {
    if (tag === "annotations") {
      const body = (JSON.parse(json) as Annotation[]).map(({ passage, comment }) => ({ passage, comment }));
      return body.every(({ passage, comment = "" }) => texts(passage, comment)) ? { tag, body } : undefined;
    }
    const body: Discussion = JSON.parse(json);
    const fits = texts(body.passage ?? "") && body.messages.every(({ role, text }) => texts(role, text));
    return fits ? { tag: "side_conversation", body } : undefined;
  } catch {
    return undefined;
  }
}
