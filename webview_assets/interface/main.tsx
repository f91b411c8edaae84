import "./styles/theme.css";
import "./styles/base.css";
import "./styles/tabs.css";
import "./styles/bars.css";
import "./styles/questions.css";
import "./styles/panels.css";
import "./appearance";
import { render } from "preact";
import { App } from "./app";

render(<App />, document.body);
