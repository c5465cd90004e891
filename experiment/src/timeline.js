// The order of the screens, and the row that each one writes.
import { html, paragraphs } from "./dom.js";
import { Drawings } from "./drawings.js";
import { instructions } from "./instructions.js";
import { MIDDLE, page, sliderScreen } from "./screens.js";

export function timeline(settings, { practice, real, closing }) {
  const drawings = new Drawings(Object.keys(settings.jars.a));

  const asked = ({ jars }) => ({
    question: "Which jar is it?",
    mustTouch: settings.require_touch,
    ends: () => [
      [html("b", {}, "Sure it is A"), drawings.contents(jars.a)],
      "Don't know",
      [html("b", {}, "Sure it is B"), drawings.contents(jars.b)],
    ],
  });

  function round(sequence, number, title, isPractice) {
    const { jars, prior, ratio, jar, beads, planned } = sequence;
    const row = {
      task: "rating",
      practice: Number(isPractice),
      sequence: number,
      prior,
      ratio,
      jar,
      planned: planned ?? "",
    };
    const last = { rating: MIDDLE };
    const rate = (draw, bead, content, delay) =>
      sliderScreen({ ...row, draw, bead }, title, { ...asked(sequence), last, content, delay });
    const intro = page("round", title, () => [
      drawings.bothJars(jars),
      html("p", {}, "A new jar is picked for this round."),
    ]);
    const opening = rate(0, "", () => [
      drawings.tenJars(jars, prior),
      html("p", {}, "One of them has been picked at random."),
    ]);
    const draws = beads.map((bead, at) => {
      const caption = () => html("p", {}, `Bead ${at + 1} of ${beads.length} is `, html("b", {}, bead), ".");
      return rate(at + 1, bead, () => [drawings.draw(bead, settings.draw_ms), caption()], settings.draw_ms);
    });
    return [!settings.stated_prior || settings.design ? intro : [], settings.stated_prior ? opening : [], draws].flat();
  }

  // Checks come between rounds, evenly spread, so that they never disturb a rating.
  function checksAfter(number) {
    const due = (rounds) => Math.floor((rounds * settings.attention_checks) / real.length + 0.5);
    return Array.from({ length: due(number) - due(number - 1) }, () => {
      const [target, side] = Math.random() < 0.5 ? [0, "left"] : [100, "right"];
      const question = `To show that you are reading, move the slider all the way to the ${side}.`;
      return sliderScreen({ task: "attention", target }, "A quick check", {
        content: () => [],
        question,
        ends: () => ["Left", "", "Right"],
      });
    });
  }

  function handful(sequence, at) {
    const { jars, prior, ratio, jar, beads } = sequence;
    const content = () => [
      drawings.tenJars(jars, prior),
      html("p", {}, "One was picked, and gave these beads:"),
      drawings.handful(beads),
    ];
    const row = { task: "closing", sequence: at + 1, prior, ratio, jar, beads: beads.join("|") };
    return sliderScreen(row, `Last part: ${at + 1} of ${closing.length}`, { ...asked(sequence), content });
  }

  const say = (title, text) => page("instructions", title, () => paragraphs(text));
  return [
    instructions(settings, drawings, real.length),
    practice.map((sequence, at) => round(sequence, at + 1, `Practice ${at + 1} of ${practice.length}`, true)),
    practice.length ? say("Practice is over", "The real rounds start now.") : [],
    real.map((sequence, at) => [
      round(sequence, at + 1, `Round ${at + 1} of ${real.length}`, false),
      checksAfter(at + 1),
    ]),
    closing.length
      ? say(
          "Last part",
          "Each screen now shows ten jars. One of them is picked at random, and you see several of its beads at once. Give one rating.",
        )
      : [],
    closing.map(handful),
  ].flat(Infinity);
}
