// Tells the daemon something at once, in the middle of a command or outside one.

type Report = [kind: "secret", key: string, value: string] | [kind: "answer", ticket: number, answer: object];

declare const reportToDaemon: ((json: string) => void) | undefined;

const wellFormed = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);

export function report(...message: Report): void {
  if (typeof reportToDaemon === "function") reportToDaemon(JSON.stringify(message, wellFormed));
}
