// A page stays empty until the module has come, so this says why.

import { loadModule, messageOf } from "../package/files.js";

const notice = document.body.appendChild(document.createElement("p"));
Object.assign(notice, { id: "loading", role: "status", textContent: "Loading flenn…" });
loadModule().then(
  () => notice.remove(),
  (error) => notice.replaceChildren(`flenn could not start: ${messageOf(error)}`),
);
