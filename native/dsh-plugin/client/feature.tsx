// What a folder in features/ exports, and what it is given.
import { Component, type ComponentType, type ReactNode } from "react";
import type { Context } from "../shared/cordis";
import type { Feature } from "../shared/features";
import type { Handler } from "../shared/peer";
import type { Problems } from "../shared/problems";
import { Scope } from "../shared/scope";
import type { Dispose, Readable } from "../shared/store";
import type { Bridge } from "./bridge";
import { fillSlot, type SlotEntry } from "./dsh/slots";
import { ScopeContext, useStore } from "./hooks";
import { language } from "./strings";

export type ClientFeature = Feature<ClientScope>;

export class ClientScope extends Scope {
  /** Of every feature in this page. */
  readonly allProblems: Readable<string[]>;

  constructor(
    name: string,
    ctx: Context,
    readonly bridge: Bridge,
    problems: Problems,
  ) {
    super(name, ctx, bridge.topic("settings"), problems);
    this.allProblems = problems.all;
  }

  /** Serves the daemon and the host half. */
  serve<Params>(method: string, handler: Handler<Params>): void {
    this.route(this.bridge.routes, method, handler);
  }

  /** Runs each time that the daemon comes within reach. A function that it returns runs when it is lost. */
  whileOnline(work: () => unknown): void {
    this.watch(this.bridge.online, (online) => online && work());
  }

  style(css: string): void {
    const element = Object.assign(document.createElement("style"), { textContent: css });
    document.head.append(element);
    this.own(() => element.remove());
  }

  /** Draws `View` in one of DSH's slots. The feature must inject `slots`. */
  slot<Props extends object>(
    entry: SlotEntry,
    View: ComponentType<Props>,
    Fallback?: ComponentType<Props>,
  ): Dispose {
    return fillSlot(this.ctx, entry, this.isolate(View, Fallback));
  }

  /** Gives `View` this scope and DSH's language. If it throws, diagnostics says so and `Fallback` takes its place. */
  isolate<Props extends object>(
    View: ComponentType<Props>,
    Fallback?: ComponentType<Props>,
  ): ComponentType<Props> {
    return (props: Props) => {
      useStore(language);
      return (
        <ScopeContext.Provider value={this}>
          <Boundary onError={this.failed} fallback={Fallback && <Fallback {...props} />}>
            <View {...props} />
          </Boundary>
        </ScopeContext.Provider>
      );
    };
  }
}

class Boundary extends Component<{
  onError(error: unknown): void;
  fallback: ReactNode;
  children: ReactNode;
}> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error);
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
