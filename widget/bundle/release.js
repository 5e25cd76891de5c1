// Keeps the built widget.js for good, so that its pinned address outlives later versions.
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";

const DIST = "whygrade/widget/dist";
const path = JSON.parse(readFileSync(`${DIST}/manifest.json`, "utf8")).paths["widget.js"];
mkdirSync("releases", { recursive: true });
copyFileSync(`${DIST}/${path}`, `releases/${path.split("/")[1]}.js`);
