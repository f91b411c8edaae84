// Runs in the page's own world, before its scripts. It defines no global and holds no power.
import { watchHints } from "./hints";
import { watchWork } from "./work";

watchWork();
watchHints();
