// Saving: through Pavlovia's plugin where the server provides it, and otherwise as a download.
import * as jsPsychModule from "jspsych";
import { html } from "./dom.js";

const PLUGIN = "lib/jspsych-7-pavlovia-2022.1.1.js";

// Resolves to the plugin, or to null where the server does not have it.
export function loadPavlovia() {
  window.jsPsychModule = jsPsychModule; // the plugin expects jsPsych as this global
  return new Promise((resolve) => {
    const script = html("script", { src: PLUGIN });
    script.onload = script.onerror = () => resolve(window.jsPsychPavlovia ?? null);
    document.head.append(script);
  });
}

// The plugin asks before the page is left, and goes on asking after its upload has ended. A listener that is
// added before its own can call that off.
export function leaver() {
  let leaving = false;
  window.addEventListener("beforeunload", (event) => leaving && event.stopImmediatePropagation(), true);
  return (address) => {
    leaving = true;
    if (address) window.location.assign(address);
  };
}

// Named as Pavlovia names its files, so that intake can put repeated sessions in order.
export function downloadLink(csv) {
  const [day, time] = new Date().toISOString().slice(0, -1).split("T");
  const download = `beads_PARTICIPANT_SESSION_${day}_${time.replace(":", "h").replace(":", ".")}.csv`;
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  return html("a", { class: "button", href, download }, "Download your answers");
}
