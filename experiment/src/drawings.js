// Beads and jars in SVG. Every colour also has its own shape and is named in words.
import { html, svg } from "./dom.js";

// Shades of the usual names that colour-blind people can tell apart.
const SHADES = { red: "#c8401a", green: "#2bb58c", blue: "#0072b2", yellow: "#f0e442", orange: "#e69f00" };
const SHAPES = [
  "M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0",
  "M0-1.15L1.15 0L0 1.15L-1.15 0z",
  "M0-1.05L1.1.9H-1.1z",
  "M-.85-.85h1.7v1.7h-1.7z",
  "M-.35-1h.7v.65H1v.7H.35V1h-.7V.35H-1v-.7h.65z",
  "M0 1.05L1.1-.9H-1.1z",
];
const JAR = "M28 8h64v10q22 8 22 26v92q0 10-10 10H16q-10 0-10-10V44q0-18 22-26z";

export const mainColour = (beads) => Object.keys(beads).reduce((a, b) => (beads[b] > beads[a] ? b : a));

const percent = (share) => `${Number((100 * share).toFixed(1))}%`;

export class Drawings {
  constructor(colours) {
    this.colours = colours;
  }

  shape(colour, x, y, radius) {
    const at = this.colours.indexOf(colour);
    const name = colour.toLowerCase().replaceAll(" ", "");
    const fill = SHADES[name] ?? (CSS.supports("color", name) ? name : Object.values(SHADES)[at % 5]);
    const place = `translate(${x} ${y}) scale(${radius})`;
    return svg("path", { d: SHAPES[at], transform: place, fill, stroke: "#222", "stroke-width": 0.09 });
  }

  bead(colour) {
    return svg("svg", { class: "bead", viewBox: "0 0 26 26", "aria-hidden": true }, this.shape(colour, 13, 13, 10));
  }

  glass(fill = "#f4f8fb") {
    return svg("path", { d: JAR, fill, stroke: "#333", "stroke-width": 2.5 });
  }

  // One line a colour, the main one first.
  contents(shares) {
    const ordered = Object.entries(shares).sort((a, b) => b[1] - a[1]);
    return ordered.map(([colour, share]) => html("div", {}, this.bead(colour), ` ${percent(share)} ${colour}`));
  }

  jar(name, shares) {
    const beads = [];
    let filled = 0;
    for (const [colour, share] of Object.entries(shares)) {
      filled += 100 * share;
      while (beads.length < Math.round(filled)) beads.push(colour);
    }
    // 37 shares no factor with 100, so this visits each place once and mixes the colours.
    const placed = beads.map((colour, at) => {
      const place = (at * 37) % 100;
      return this.shape(colour, 16.8 + 9.6 * (place % 10), 50 + 9.6 * Math.floor(place / 10), 4.1);
    });
    const picture = svg("svg", { class: "jar", viewBox: "0 0 120 150", "aria-hidden": true }, this.glass(), placed);
    return html("figure", {}, picture, html("figcaption", {}, html("b", {}, `Jar ${name}`), this.contents(shares)));
  }

  bothJars(jars) {
    return html("div", { class: "row" }, this.jar("A", jars.a), this.jar("B", jars.b));
  }

  tenJars(jars, prior) {
    const count = Math.round(10 * prior);
    const small = Array.from({ length: 10 }, (_, at) => {
      const type = at < count ? "a" : "b";
      const letter = svg("text", { x: 60, y: 72, "font-size": 52, "text-anchor": "middle" }, type.toUpperCase());
      const glass = this.glass(type === "a" ? "#fff" : "#dcdcdc");
      return svg("svg", { viewBox: "0 0 120 150" }, glass, letter, this.shape(mainColour(jars[type]), 60, 110, 24));
    });
    return [
      html("div", { class: "ten-jars", "aria-hidden": true }, small),
      html("p", {}, html("b", {}, `${count} of type A`), " and ", html("b", {}, `${10 - count} of type B`), "."),
    ];
  }

  // The bead rises from behind a covered jar.
  draw(colour, milliseconds) {
    const bead = svg(
      "g",
      { class: "rising", style: `--draw-time: ${milliseconds}ms` },
      this.shape(colour, 60, -30, 23),
    );
    const mark = svg("text", { x: 60, y: 108, "font-size": 64, "text-anchor": "middle", fill: "#fff" }, "?");
    return svg(
      "svg",
      { class: "drawing", viewBox: "0 -60 120 210", "aria-hidden": true },
      bead,
      this.glass("#777"),
      mark,
    );
  }

  handful(colours) {
    const each = colours.map((colour) => html("figure", {}, this.bead(colour), html("figcaption", {}, colour)));
    return html("div", { class: "row handful" }, each);
  }
}
