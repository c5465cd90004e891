// The jsPsych plugin that shows every screen, and the kinds of screen that the task has.
import { ParameterType } from "jspsych";
import { html } from "./dom.js";

export const MIDDLE = 50;

class Screen {
  static info = {
    name: "beadwork-screen",
    version: "1.0.0",
    parameters: { show: { type: ParameterType.FUNCTION, default: undefined } },
    data: {},
  };

  constructor(jsPsych) {
    this.jsPsych = jsPsych;
  }

  trial(display, { show }) {
    show(display, (data) => this.jsPsych.finishTrial(data));
    window.scrollTo(0, 0);
  }
}

// `build` gives the content. It may also give `focus`, a `delay` in ms before the screen can be left,
// `ready` to hold the button back, and `answer`, which returns the row's data or, to stay, nothing.
export function screen(data, title, build) {
  const show = (display, finish) => {
    const button = html("button", {}, "Continue");
    const { content, focus = button, delay = 0, ready = () => true, answer = () => ({}) } = build();
    const form = html("form", { "data-task": data.task }, html("h1", {}, title), content, button);
    let opened = null;
    const refresh = () => (button.disabled = opened === null || !ready());
    const open = () => {
      opened = performance.now();
      refresh();
      focus.focus({ preventScroll: true });
    };
    for (const event of ["input", "pointerdown", "keyup"]) form.addEventListener(event, refresh);
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (!event.repeat) button.click(); // a held key must not race through the screens
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const given = answer();
      if (given) finish({ rt: Math.round(performance.now() - opened), ...given });
    });
    display.replaceChildren(form);
    refresh();
    if (delay) setTimeout(open, delay);
    else open();
  };
  return { type: Screen, show, data };
}

// The row that marks a session as complete. It is written before the upload, and needs no click.
export const end = { type: Screen, show: (display, finish) => setTimeout(() => finish({})), data: { task: "end" } };

export const page = (task, title, content) => screen({ task }, title, () => ({ content: content() }));

// The slider runs from 0, sure of jar A, to 100. `last.rating` carries it from one screen to the next.
export function sliderScreen(data, title, { content, question, ends, last = { rating: MIDDLE }, mustTouch, delay }) {
  return screen(data, title, () => {
    const start = last.rating;
    const input = html("input", { type: "range", min: 0, max: 100, value: start, "aria-labelledby": "question" });
    let touched = !mustTouch;
    const touch = () => (touched = true);
    input.addEventListener("input", touch);
    input.addEventListener("pointerdown", touch);
    input.addEventListener("keydown", ({ key }) => /^(Arrow|Page|Home|End| )/.test(key) && touch());
    const ticks = html(
      "div",
      { class: "ticks" },
      Array.from({ length: 11 }, () => html("span")),
    );
    const labels = html(
      "div",
      { class: "ends" },
      ends().map((end) => html("div", {}, end)),
    );
    const hint = mustTouch ? "Touch the slider, or press the space bar, even to leave it where it is. " : "";
    return {
      content: [
        html("div", { id: "question" }, content(), html("p", {}, question)),
        html("div", { class: "slider" }, input, ticks, labels),
        html("p", { class: "hint" }, `${hint}Arrow keys move the slider; Enter continues.`),
      ],
      focus: input,
      delay,
      ready: () => touched,
      answer: () => ({ slider_start: start, rating: (last.rating = Number(input.value)) }),
    };
  });
}

// Each question is { text, options, right, why }. The screen stays until every answer is right.
export function quiz(title, questions) {
  return screen({ task: "comprehension" }, title, () => {
    let attempts = 0;
    const parts = questions.map(({ text, options, right, why }, number) => {
      const inputs = options.map(() => html("input", { type: "radio", name: `question${number}`, required: "" }));
      const problem = html("p", { class: "problem", role: "alert" });
      const choices = options.map((option, at) => html("label", {}, inputs[at], ` ${option}`));
      const mark = () => {
        problem.textContent = inputs[right].checked ? "" : `Not quite. ${why}`;
        return inputs[right].checked;
      };
      return { node: html("fieldset", {}, html("legend", {}, text), choices, problem), first: inputs[0], mark };
    });
    const answer = () => {
      attempts += 1;
      const wrong = parts.filter((part) => !part.mark());
      wrong[0]?.first.focus();
      return wrong.length ? null : { attempts };
    };
    return { content: parts.map((part) => part.node), focus: parts[0].first, answer };
  });
}

export function idScreen(record) {
  return screen({ task: "id" }, "Your participant id", () => {
    const input = html("input", { type: "text", required: "", pattern: ".*\\S.*", autocomplete: "off" });
    const answer = () => {
      record(input.value);
      return {};
    };
    return {
      content: html("label", {}, html("p", {}, "Please type the id that you were given."), input),
      focus: input,
      answer,
    };
  });
}
