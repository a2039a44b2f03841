// Settling arguments: why a foul was called, and the taps that put things right.

import { post } from "./api.js";
import { blockButtons, chip, colourButtons } from "./blocks.js";
import { askFirst, button, h, icon, sheet } from "./dom.js";
import { watchReplay } from "./replay.js";
import { drawTower } from "./tower.js";

const overrule = (call) => post("game/overrule", { entry: call.entry });

/** The last foul, until the game has moved two blocks on. */
export function freshFoul(calls) {
  const index = calls.findLastIndex((call) => call.event === "foul");
  return index >= 0 && calls.slice(index).filter((call) => call.event === "stacked").length < 2 && calls[index];
}

function remedies(gameId, call, canOverrule, kind = "") {
  const takeBack = canOverrule && call.event === "foul" && (() => overrule(call));
  return [
    call.replay !== null && button(kind, [icon("play"), "Replay"], () => watchReplay(gameId, call, takeBack)),
    takeBack && button(kind, [icon("undo"), "Overrule"], takeBack),
  ];
}

export const foulCard = (gameId, call) =>
  h("section.card.foul.stack", { role: "alert" },
    h("p", h("b.cry", "Uno!"), " ", call.reason),
    h("div.row", remedies(gameId, call, true)));

const CALL_ICONS = { foul: "warning", warning: "warning", corrected: "undo", over: "cup", started: "tower", question: "hint" };

export function callLine(gameId, call, canOverrule) {
  const picture = call.event === "stacked" ? chip(call.block) : icon(CALL_ICONS[call.event]);
  return h(`li.is-${call.event}`, picture, h("span.text", call.words), remedies(gameId, call, canOverrule, ".small"));
}

export const callList = (gameId, calls, canOverrule) => h("ol.list", calls.map((call) => callLine(gameId, call, canOverrule)));

export function pickBlock(slot, choose) {
  sheet(`Which block is at ${slot}?`, (close) => blockButtons((block) => (close(), choose(block))));
}

export const fixBlock = (slot) => pickBlock(slot, (block) => post("game/block", { slot, block }));

function fixTurn({ players, turn }) {
  sheet("Whose turn is it?", (close) => {
    let seat = turn.seat, colour = turn.colour;
    const send = () => post("game/turn", { seat, colour });
    const choice = (player, index) =>
      h("label.toggle", h("input", { type: "radio", name: "seat", checked: index === seat, onchange: () => ((seat = index), send()) }), h("b", player));
    const owe = (chosen) => ((colour = chosen), close(), send());
    return [h("div.pairs", players.map(choice)), h("h2", "What do they owe?"), colourButtons(owe), button("", "Any block", () => owe(null))];
  });
}

export function fixMenu({ game, camera }) {
  const fouls = game.calls.filter((call) => call.event === "foul").reverse();
  const menu = sheet("What went wrong?", (close) => {
    const option = (picture, label, action) => button("", [icon(picture), label], () => (close(), action()));
    const tower = (done) => drawTower(game.tower, { oddLeft: camera.odd_layers_left, onTap: (slot) => (done(), fixBlock(slot)) });
    return [
      option("arrow", "It is someone else’s turn", () => fixTurn(game)),
      option("fix", "A block is wrong", () => sheet("Tap the wrong block", tower)),
      option("cross", "End this game", () => askFirst("End this game with no winner?", "End it", () => post("game/end"))),
      fouls.length > 0 && [h("h2", "Fouls"), callList(game.id, fouls, true)],
    ];
  });
  menu.querySelector("ol")?.addEventListener("click", (event) => event.target.closest("button") && menu.close());
}
