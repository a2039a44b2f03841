// Teaching the referee a set of blocks that it misreads.

import { post } from "./api.js";
import { pickBlock } from "./disputes.js";
import { askFirst, button, h, icon, region, sheet, toast } from "./dom.js";
import { drawTower, parseTower, writeTower } from "./tower.js";

function learn({ camera, profile }) {
  if (!camera.tower) return toast("I cannot see a tower yet. Aim the camera first.");
  const layers = parseTower(camera.tower);
  let doubts = camera.doubts;

  function fix(slot, block) {
    layers[parseInt(slot) - 1]["abc".indexOf(slot.at(-1))] = block;
    doubts = doubts.filter((other) => other !== slot);
    tower.draw(writeTower(layers), doubts);
  }

  const tower = region("div.large", (text, marked) =>
    drawTower(text, { oddLeft: camera.odd_layers_left, marked, onTap: (slot) => pickBlock(slot, (block) => fix(slot, block)) }));
  tower.draw(camera.tower, doubts);
  const name = h("input", { value: profile ?? "Our set", maxlength: 40, "aria-label": "A name for this set" });

  sheet("Is this your tower?", (close) => {
    async function save() {
      if (!(await post("profiles/learn", { name: name.value, tower: writeTower(layers) }))) return;
      close();
      toast("Learned! I will also learn from any block that you fix in a game.");
    }
    return [h("p", "Tap every block that is wrong. I am least sure of the ringed ones."), tower, h("div.row", name, button(".go", [icon("tick"), "Learn"], save))];
  });
}

export function setsCard() {
  let state;
  const choices = region("div.stack", (names, active, isPlaying) => {
    const choice = (name) =>
      h("div.spread",
        h("label.toggle", h("input", { type: "radio", name: "set", checked: name === active, onchange: () => post("profiles/choose", { name }) }), h("b", name ?? "Standard blocks")),
        name && button(".small", "Reset", () => askFirst(`Forget all about ${name}?`, "Forget", () => post("profiles/reset", { name }))));
    return [names.length > 0 && [null, ...names].map(choice), !isPlaying && button("", [icon("fix"), "Learn my set"], () => learn(state))];
  });
  return {
    element: h("section.card.stack", h("h2", "Your blocks"), h("small", "If blocks are misread, show the referee your set before a game."), choices),
    draw(news, isPlaying) {
      state = news;
      choices.draw(state.profiles, state.profile, isPlaying);
    },
  };
}
