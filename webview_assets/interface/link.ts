// The interface's two correspondents: the daemon, which decides, and the window process around it.
import { Peer, Routes } from "../../native/dsh-plugin/shared/peer";
import { openChannel } from "../../native/guest/channel";

const DAEMON = "I";
const WINDOW = "W";

/** What the daemon and the window may call: `routes.add(method, handler)`. */
export const routes = new Routes();

const send = openChannel((line) => (line.startsWith(DAEMON) ? daemon : frame).receive(line.slice(1)));

/** JSON-RPC with `desk.interface`. */
export const daemon: Peer = new Peer((text) => send(DAEMON + text), routes.dispatch);

/** Notifications to shell_bridge/window/interface.py, for what the daemon need not know. */
export const frame: Peer = new Peer((text) => send(WINDOW + text), routes.dispatch);
