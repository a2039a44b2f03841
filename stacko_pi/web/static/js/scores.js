// Wins, the tallest tower, and every game move by move.

import { call, get } from "./api.js";
import { callLine } from "./disputes.js";
import { askFirst, button, h, icon, plural, region, show } from "./dom.js";
import { drawTower } from "./tower.js";
import { scoreLine } from "./turn.js";

const when = (game) => new Date(game.began * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function result({ winner, loser, in_play }) {
  if (winner) return [h("bdi", winner), " won"];
  return in_play ? "Being played" : loser ? "Nobody won" : "Not finished";
}

function facts(game) {
  const counts = game.height === null ? [] : [plural(game.height, "layer"), plural(game.moves, "move"), plural(game.fouls, "foul")];
  return [when(game), ...counts].join(" · ");
}

const gameLine = (game) =>
  h("li", h("a.game", { href: `#scores/${game.id}` },
    icon(game.winner ? "cup" : "tower"),
    h("span.text", h("b", result(game)), h("small", game.players.join(", ")), h("small", facts(game))),
    icon("arrow")));

function podium(wins) {
  const most = Math.max(1, ...Object.values(wins));
  const rows = Object.entries(wins).sort(([, a], [, b]) => b - a);
  return h("div.podium", rows.map(([name, count]) => [h("bdi", name), h("progress", { max: most, value: count, "aria-hidden": true }), h("b", count)]));
}

async function drawHistory(element) {
  const history = await get("games");
  if (!history) return;
  const list = h("ol.list");
  const older = button("", "Older games", async () => add(await get(`games?before=${older.dataset.before}`)));

  function add(page) {
    if (!page) return;
    list.append(...page.games.map(gameLine));
    older.hidden = !page.more;
    older.dataset.before = page.games.at(-1)?.id;
  }

  add(history);
  const { games, wins, tallest } = history;
  const deleteAll = async () => (await call("DELETE", "games")) && drawHistory(element);
  show(element,
    h("div.stack",
      h("section.card.stack", h("h1", "Wins"), Object.keys(wins).length ? podium(wins) : h("p", "Nobody has won yet. Go and play!")),
      tallest && h("a.card.record", { href: `#scores/${tallest.id}` },
        h("b", tallest.height), h("span", h("h2", "layers: the tallest tower"), h("small", `${tallest.players.join(", ")} · ${when(tallest)}`)))),
    games.length > 0 && h("section.card.stack", h("h2", "Games"), list, older,
      button(".small", "Delete everything", () => askFirst("Delete every game and replay, for good?", "Delete all", deleteAll))));
}

async function drawStory(element, id, oddLeft) {
  const story = await get(`games/${id}`);
  if (!story) return location.replace("#scores");
  const { game, calls, towers, match_wins } = story;
  const lines = calls.map((each) => callLine(game.id, each, false));
  const tower = region("div.tower-box", (index) => drawTower(towers[index], { oddLeft, marked: [calls[index].to ?? calls[index].slot] }));
  const step = h("input", { type: "range", min: 0, max: calls.length - 1, "aria-label": "Move", oninput: () => goTo(step.valueAsNumber) });
  const caption = h("p");

  function goTo(index) {
    step.value = index;
    caption.textContent = calls[index].words;
    tower.draw(index);
    lines.forEach((line, other) => line.setAttribute("aria-current", other === index));
  }

  lines.forEach((line, index) => line.addEventListener("click", () => goTo(index)));
  goTo(calls.length - 1);
  const remove = async () => (await call("DELETE", `games/${game.id}`)) && location.replace("#scores");
  const rounds = Object.values(match_wins).reduce((sum, count) => sum + count, 0);
  show(element,
    h("section.card.stack.pinned", h("h1", result(game)), h("small", facts(game)), rounds > 1 && [h("h3", "The match"), scoreLine(match_wins)], tower, step, caption),
    h("section.card.stack", h("h2", "Move by move"), h("ol.list", lines),
      h("div.row",
        h("a.button.small", { href: `api/games/${game.id}/record`, download: true }, "Save as a record"),
        button(".small", "Delete this game", () => askFirst("Delete this game, for good?", "Delete", remove)))));
}

export function scoresScreen(first, id) {
  const element = h("div.split");
  if (id) {
    drawStory(element, encodeURIComponent(id), first.camera.odd_layers_left);
    return { element };
  }
  let drawn;
  return { element, draw: ({ game }) => drawn !== (drawn = [game?.id, game?.loser, game?.winner].join()) && drawHistory(element) };
}
