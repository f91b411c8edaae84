// xterm.js, joined to the daemon's pseudo-terminal. It loads with the first terminal.
import "@xterm/xterm/css/xterm.css";
import { FitAddon } from "@xterm/addon-fit";
import { type ITheme, Terminal } from "@xterm/xterm";
import { daemon, frame, routes } from "../link";
import { dark } from "../state";

const SCROLLBACK_LINES = 5000;
const READABLE_CONTRAST = 4.5;

const terminals = new Map<number, Terminal>();

// The answer waits until the output is drawn, and the daemon reads no more before it.
routes.add("terminal.output", ({ tab, data }: { tab: number; data: string }) => {
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  return new Promise<void>((drawn) => terminals.get(tab)?.write(bytes, drawn));
});

export class Emulator {
  private readonly terminal: Terminal;
  readonly dispose: () => void;

  constructor(
    tab: number,
    private readonly screen: HTMLElement,
  ) {
    const terminal = new Terminal({
      fontFamily: getComputedStyle(screen).fontFamily,
      fontSize: 13,
      scrollback: SCROLLBACK_LINES,
      minimumContrastRatio: READABLE_CONTRAST,
      theme: themeOf(screen),
      linkHandler: { activate() {} },
    });
    const fit = new FitAddon();
    terminal.loadAddon(fit);
    terminal.onData((text) => daemon.notify("terminal.type", { tab, text }));
    terminal.onResize(({ rows, cols }) => daemon.notify("terminal.resize", { tab, rows, columns: cols }));
    terminal.attachCustomKeyEventHandler((event) => !this.handleClipboardKey(event));
    const resizing = new ResizeObserver(() => {
      if (!screen.clientWidth) return;
      if (!terminal.element) terminal.open(screen);
      fit.fit();
    });
    resizing.observe(screen);
    const unsubscribe = dark.subscribe(() => {
      terminal.options.theme = themeOf(screen);
    });
    terminals.set(tab, terminal);
    this.terminal = terminal;
    this.dispose = () => {
      terminals.delete(tab);
      resizing.disconnect();
      unsubscribe();
      terminal.dispose();
    };
  }

  wake(): void {
    this.screen.inert = false;
    this.terminal.reset();
    this.terminal.focus();
  }

  /** Ctrl+Shift+C and Ctrl+Shift+V, since the plain chords belong to the shell. The engine itself pastes. */
  private handleClipboardKey(event: KeyboardEvent): boolean {
    if (!(event.ctrlKey && event.shiftKey)) return false;
    if (event.code === "KeyC" && event.type === "keydown" && this.terminal.hasSelection())
      frame.notify("copy", { text: this.terminal.getSelection() });
    return event.code === "KeyC" || event.code === "KeyV";
  }
}

function themeOf(screen: HTMLElement): ITheme {
  const { color, backgroundColor } = getComputedStyle(screen);
  return {
    foreground: color,
    background: backgroundColor,
    cursor: color,
    cursorAccent: backgroundColor,
    selectionBackground: "#6d8dff55",
  };
}
