// What participants are told, and the check that they understood it.
import { paragraphs } from "./dom.js";
import { mainColour } from "./drawings.js";
import { page, quiz } from "./screens.js";

export function instructions(settings, drawings, rounds) {
  const { jars } = settings;
  const colour = mainColour(jars.a);
  const explain = (title, content) => page("instructions", title, content);
  return [
    explain(settings.title, () =>
      paragraphs(
        settings.welcome,
        `You will see beads drawn from a hidden jar, and say which jar you think it is. There ${rounds > 1 ? `are ${rounds} rounds` : "is one round"}.`,
      ),
    ),
    explain("Two types of jar", () => [
      paragraphs(
        "Each jar holds a mix of beads. Each colour has its own shape.",
        settings.design && "The mix changes from round to round. It is always shown under the slider.",
      ),
      drawings.bothJars(jars),
    ]),
    settings.stated_prior &&
      explain("Ten jars", () => [
        paragraphs(
          "Each round starts with ten jars. One of them is picked at random and covered. You give your first rating before any bead is drawn. For example:",
        ),
        drawings.tenJars(jars, 0.7),
      ]),
    explain("Drawing beads", () => [
      paragraphs(
        !settings.stated_prior && "In each round, jar A or jar B is picked at random and covered.",
        "Beads are drawn from the covered jar one at a time. Each bead is put back, and the jar stays the same for the whole round.",
        "After each bead, use the slider to say how sure you are of the jar. The middle means that you do not know.",
        settings.ask_for_every_bead &&
          "Please give your current rating after every bead, even if it has changed only a little.",
      ),
      drawings.draw(colour, settings.draw_ms),
    ]),
    quiz("A few questions first", [
      {
        text: "Can the jar change during a round?",
        options: ["Yes", "No"],
        right: 1,
        why: "One jar is used for the whole round.",
      },
      {
        text: `Which jar is more likely to give a bead that is ${colour}?`,
        options: ["Jar A", "Jar B", "They are equally likely"],
        right: 0,
        why: `Jar A holds more ${colour} beads.`,
      },
      {
        text: "What does the middle of the slider mean?",
        options: ["I am sure it is jar A", "I am sure it is jar B", "I do not know which jar it is"],
        right: 2,
        why: "The ends mean that you are sure, and the middle that you do not know.",
      },
    ]),
  ].filter(Boolean);
}
