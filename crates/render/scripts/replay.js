// Steps through the games of a player's page. Each item of a game's list holds one board.

/**
 * @param {Element} game
 * @param {HTMLInputElement} slider
 */
function activate(game, slider) {
  const steps = [...game.querySelectorAll("li")];
  const show = () => {
    const step = steps[slider.valueAsNumber];
    const { stones = "", marks = "" } = step?.dataset ?? {};
    game.querySelectorAll(".stones use").forEach((stone, point) => {
      stone.setAttribute("href", `#${game.getAttribute("data-board")}-${stones[point]}`);
    });
    game.querySelector(".marks")?.setAttribute("href", `#${marks}`);
    const words = step?.textContent ?? "";
    game.querySelector("output")?.replaceChildren(words);
    game.querySelector("svg")?.setAttribute("aria-label", words);
  };
  for (const button of game.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      slider.stepUp(Number(button.value));
      show();
    });
  }
  slider.addEventListener("input", show);
  for (const part of game.querySelectorAll("ol, .controls")) part.toggleAttribute("hidden");
  show();
}

for (const game of document.querySelectorAll(".replay")) {
  const slider = game.querySelector("input");
  if (slider) activate(game, slider);
}
