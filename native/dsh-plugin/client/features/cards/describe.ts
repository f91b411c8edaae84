// Puts a tool call into words. The input is the model's own, and may be of any shape.
import { t } from "./strings";

type Input = Record<string, unknown>;

function plain(value: unknown): string {
  return typeof value === "object" ? (JSON.stringify(value ?? undefined) ?? "") : String(value ?? "");
}

function word(value: unknown): string {
  const key = `word.${plain(value)}`;
  return t.has(key) ? t(key) : plain(value);
}

function joined(separator: string, ...parts: unknown[]): string {
  return parts.map(plain).filter(Boolean).join(separator);
}

function actionsOf({ actions }: Input): Input[] {
  return Array.isArray(actions) ? actions.map(Object) : [];
}

export function titleOf(tool: string): string {
  const key = `tool.${tool}`;
  return t.has(key) ? t(key) : tool;
}

/** One line. It leaves out what is typed, which may be a password. */
export function summaryOf(tool: string, input: Input): string {
  switch (tool) {
    case "sidebar_reveal":
      return (
        plain(input.url) || (input.path ? joined(":", input.path, input.line) : word(input.mode ?? "changes"))
      );
    case "browser_read":
      return joined(" ", input.view === "page" ? "" : word(input.view), input.selector);
    case "browser_find":
      return input.query ? `“${plain(input.query)}”` : plain(input.selector);
    case "browser_act":
      return actionsOf(input)
        .map(({ type, key, selector }) => joined(" ", word(type), key ?? selector))
        .join(" → ");
    default:
      return plain(input.url);
  }
}

/** One line. DSH puts "Error: " before a failure, and the daemon may begin any result with notes. */
export function failureOf(output: string): string {
  const lines = output.replace(/^Error: /, "").split("\n");
  return lines.find((line) => !line.startsWith("Note: ")) ?? "";
}

/** Each action in full. */
export function stepsOf(input: Input): string[] {
  return actionsOf(input).map(({ type, selector, ...rest }) => {
    const details = Object.entries(rest).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
    return joined(" · ", joined(" ", word(type), selector), ...details);
  });
}
