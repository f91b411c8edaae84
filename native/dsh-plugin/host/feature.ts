// What a folder in features/ exports, and what it is given.
import type { Context } from "../shared/cordis";
import type { Feature } from "../shared/features";
import type { Settings } from "../shared/messages";
import type { Handler } from "../shared/peer";
import type { Problems } from "../shared/problems";
import { Scope } from "../shared/scope";
import type { Readable } from "../shared/store";
import type { DaemonLink } from "./daemon/link";
import type { PageCall, Pages } from "./pages";

export interface HostFeature extends Feature<HostScope> {
  /** Headless DSH lacks its services, which is no problem to report. */
  webOnly?: boolean;
}

export interface Host {
  daemon: DaemonLink;
  pages: Pages;
  settings: Readable<Settings>;
  problems: Problems;
}

export class HostScope extends Scope {
  readonly daemon: DaemonLink;
  readonly pages: Pages;
  /** Of every feature in this half. */
  readonly allProblems: Readable<string[]>;

  constructor(name: string, ctx: Context, { daemon, pages, settings, problems }: Host) {
    super(name, ctx, settings, problems);
    this.daemon = daemon;
    this.pages = pages;
    this.allProblems = problems.all;
  }

  serveDaemon<Params>(method: string, handler: Handler<Params>): void {
    this.route(this.daemon.routes, method, handler);
  }

  /** The method no longer passes from a page to the daemon, and the daemon cannot call it. */
  servePages<Params>(method: string, handler: Handler<Params, PageCall>): void {
    this.route(this.pages.routes, method, handler);
  }

  publish(topic: string, source: Readable<unknown>): void {
    this.own(this.pages.publish(topic, source));
  }

  /** Runs at each connection to the daemon. A function that it returns runs when that connection ends. */
  whileOnline(work: () => unknown): void {
    this.watch(this.daemon.online, (online) => online && work());
  }
}
