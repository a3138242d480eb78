// The evening's ranking, and who sits where next.

import { h } from "../dom.js";
import { say, sentence } from "../words.js";

/** @import {Evening} from "../protocol.js" */

/** @param {Evening} evening */
export function evening({ name, next, news, ranking, tables }) {
  const column = (/** @type {string} */ title) => h("th", { scope: "col" }, title);
  const titles = ["#", say("player"), say("played"), say("wins"), say("points")];
  const rows = ranking.map(({ rank, name: who, played, wins, points, you }) =>
    h(
      "tr",
      { class: you ? "you" : null, "aria-current": you || null },
      h("td", {}, rank),
      h("th", { scope: "row" }, h("bdi", {}, who)),
      [played, wins, points].map((figure) => h("td", {}, figure)),
    ),
  );
  return h(
    "section.panel.evening",
    { key: "evening" },
    h("h2", {}, name || say("evening")),
    next && h("p.next", {}, sentence(next)),
    news.map((line) => h("p.lead", {}, sentence(line))),
    rows.length > 0
      ? h("table", {}, h("thead", {}, h("tr", {}, titles.map(column))), h("tbody", {}, rows))
      : h("p.aside", {}, say("no_match")),
    tables.map(({ title, names }) => [h("h3", {}, title), h("p", {}, names.join(", "))]),
  );
}
