import "../styles/tokens.css";
import "../styles/base.css";
import "../styles/controls.css";
import "../styles/parts.css";
import "./language"; // First, since modules put messages in constants.
import "../lib/theme";
import { render } from "preact";
import { Report } from "./Report";

const report = JSON.parse(document.getElementById("data")?.textContent ?? "");

render(<Report report={report} />, document.getElementById("report") as HTMLElement);
