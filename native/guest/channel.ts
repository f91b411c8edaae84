// The page's end of shell_bridge/window/page_channel.py. The console is the quickest way out of a page.

const PREFIX = "\x01";
const FORGET_MS = 250;

/** Returns the function that sends. */
export function openChannel(receive: (message: string) => void): (message: string) => void {
  Object.assign(globalThis, {
    receive(messages: string[]) {
      for (const message of messages) receive(message);
    },
  });
  console.log(PREFIX);
  let forgetting = false;
  const forget = () => {
    forgetting = false;
    console.clear(); // or the page would retain all that passed through
  };
  return (message) => {
    console.log(PREFIX + message);
    if (!forgetting) setTimeout(forget, FORGET_MS);
    forgetting = true;
  };
}
