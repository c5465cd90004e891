// Runs the task that settings.js describes.
import { initJsPsych } from "jspsych";
import { html } from "./dom.js";
import { downloadLink, leaver, loadPavlovia } from "./saving.js";
import { end, idScreen } from "./screens.js";
import { plan } from "./sequences.js";
import "./task.css";
import { timeline } from "./timeline.js";

const settings = window.BEADWORK_SETTINGS;
const [display, progress] = [document.querySelector("main"), document.querySelector("progress")];

function close(title, text, action) {
  display.replaceChildren(html("div", { "data-task": "closed" }, html("h1", {}, title), html("p", {}, text), action));
  action?.focus();
}

async function run() {
  document.title = settings.title;
  const [pavlovia, leave] = [await loadPavlovia(), leaver()];
  const cannotStart = () =>
    close("The task cannot start", "Your answers could not be saved. Please reload the page, or tell the researcher.");
  if (!pavlovia && /(^|\.)pavlovia\.org$/.test(window.location.hostname)) return cannotStart();

  const jsPsych = initJsPsych({ display_element: display });
  let id = (new URLSearchParams(window.location.search).get(settings.id_parameter) ?? "").trim();
  const recordId = (given) => {
    id = given.trim();
    // A spreadsheet would run an id such as =1+1.
    jsPsych.data.addProperties({ participant: id.replace(/^(?=[=+\-@])/, "'") });
  };
  recordId(id);

  const screens = [
    ...(id ? [] : [idScreen(recordId)]),
    ...timeline(settings, plan(settings, jsPsych.randomization.shuffle)),
  ];
  progress.max = screens.length;
  for (const screen of screens) screen.on_finish = () => (progress.value += 1);

  // The plugin reports a failure only through this callback, and then ends its trial as if all were well.
  let failure = null;
  const server = (command) => ({
    type: pavlovia,
    command,
    errorCallback: (error) => {
      console.error(error);
      failure = command;
    },
    on_finish: () => failure && jsPsych.abortExperiment(),
  });
  await jsPsych.run(pavlovia ? [server("init"), ...screens, end, server("finish")] : [...screens, end]);

  const download = () => downloadLink(jsPsych.data.get().csv());
  if (failure === "init") return cannotStart();
  if (failure)
    return close(
      "Your answers were not saved",
      "Please download them, and send the file to the researcher.",
      download(),
    );
  if (!pavlovia)
    return close("Thank you", "The task is over. Your answers are saved only if you download them.", download());
  close("Thank you", "Your answers are saved.");
  leave(settings.redirect?.replaceAll("{id}", encodeURIComponent(id)));
}

run();
