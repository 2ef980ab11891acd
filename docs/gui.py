"""Play any variant by mouse. This GUI knows no rules: it asks the engine for everything.

python3 gui.py ponghauki --variant kaooa --level easy
"""

import json
import re
import subprocess
import sys
import tkinter as tk

SIZE, MARGIN, PAPER = 560, 60, "#f0ddb5"
COLOURS = {"x": "#c8372d", "o": "#2563b8", ".": PAPER}
RESULTS = {"p1win": "Red wins", "p2win": "Blue wins", "draw": "A draw"}


class Gui(tk.Tk):
    def __init__(self, command: list[str]) -> None:
        super().__init__()
        pipe = subprocess.PIPE
        self.engine = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
        self.ask("ugi\nsetoption name MultiPV value 1024\nisready", "readyok")
        rules = json.loads(self.query("rules"))
        self.variant, points = rules["variant"], rules["points"]
        xs, ys = [point["x"] for point in points], [-point["y"] for point in points]
        scale = (SIZE - 2 * MARGIN) / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
        xs, ys = ([SIZE / 2 + (v - (max(a) + min(a)) / 2) * scale for v in a] for a in (xs, ys))
        self.at = {point["name"]: (x, y) for point, x, y in zip(points, xs, ys)}
        self.radius = min(28.0, 110 / len(points) ** 0.5)
        self.title(self.variant["name"])
        self.canvas = tk.Canvas(self, width=SIZE, height=SIZE, background=PAPER)
        self.canvas.bind("<Button-1>", lambda event: self.click(event.x, event.y))
        self.canvas.pack()
        self.status = tk.Label(self)
        self.status.pack(side="left", padx=8)
        self.undo = tk.Button(self, text="Undo", command=self.take_back)
        self.passing = tk.Button(self, text="Pass", command=lambda: self.play("pass"))
        for button in (self.undo, self.passing):
            button.pack(side="right")
        self.clicked: list[str] = []
        self.set_game([])

    def ask(self, line: str, last: str) -> list[str]:
        """Sends a line, and returns the answers up to the one that begins with `last`."""
        assert self.engine.stdin and self.engine.stdout
        print(line, file=self.engine.stdin, flush=True)
        answers = []
        for answer in self.engine.stdout:
            answers.append(answer.strip())
            if answer.startswith(last):
                return answers
        raise SystemExit("The engine has ended.")

    def query(self, question: str) -> str:
        return self.ask(f"query {question}", "response")[-1].removeprefix("response ")

    def set_game(self, played: list[str], rate: bool = True) -> None:
        self.ask(f"position startpos moves {' '.join(played)}\nisready", "readyok")
        self.played, self.clicked = played, []
        self.stones, turn, _, *hands = self.query("fen").split()
        self.values = {move: "" for move in self.query("moves").split() if move != "none"}
        ranked: dict[str, str] = {}
        for line in self.ask("go movetime 200", "bestmove") if rate else []:
            if found := re.search(r"multipv .* score (\w+) (\S+) .* pv (\S+)", line):
                unit, score, move = found.groups()
                ranked.pop(move, "")
                ranked[move] = f"{'#' if unit == 'mate' else ''}{score}"
        self.values = {**ranked, **self.values, **ranked}
        to_move = f"{'Red' if turn == 'x' else 'Blue'} to move"
        state = RESULTS.get(self.query("result"), to_move)
        self.status["text"] = "; in hand: ".join([state, *hands])
        self.passing["state"] = "normal" if "pass" in self.values else "disabled"
        self.draw()

    def points_of(self, move: str) -> list[str]:
        """The stone, each landing and the stone to remove, as far as `move` has them."""
        words = re.split("[-:]", move)
        return words if words[0] in self.at else re.findall(r"[a-z]\d+", move)

    def moves_by(self, clicks: list[str]) -> list[str]:
        """The legal moves that begin with these clicks, the best first."""
        return [move for move in self.values if self.points_of(move)[: len(clicks)] == clicks]

    def draw(self) -> None:
        canvas, r = self.canvas, self.radius
        canvas.delete("all")
        for a, b in self.variant["edges"]:
            canvas.create_line(*self.at[a], *self.at[b], width=3)
        for side, arrows in self.variant.get("arrows", {}).items():
            for a, b in arrows:
                (x, y), (u, v), share = self.at[a], self.at[b], 0.68 if side == "x" else 0.58
                canvas.create_line(x, y, u, v, dash=(2, 4))
                if [b, a] not in arrows:
                    tip = (x + share * (u - x), y + share * (v - y))
                    canvas.create_line(x, y, *tip, arrow="last", width=4, fill=COLOURS[side])
        for (name, (x, y)), stone in zip(self.at.items(), self.stones):
            move = next(iter(self.moves_by([*self.clicked, name])), "")
            rim, width = ("#1a7f37", 5) if move or name in self.clicked else ("black", 1)
            box = (x - r, y - r, x + r, y + r)
            canvas.create_oval(box, fill=COLOURS[stone], outline=rim, width=width)
            label = f"{name}\n{self.values[move]}".strip() if move else name
            ink = "black" if stone == "." else "white"
            canvas.create_text(x, y, text=label, fill=ink, justify="center")
        self.update_idletasks()

    def click(self, x: int, y: int) -> None:
        point = min(self.at, key=lambda name: abs(complex(*self.at[name]) - complex(x, y)))
        # A chain that could go on ends at a second click on its last point.
        stops = self.clicked[-1:] == [point]
        if not stops:
            goes_on = self.moves_by([*self.clicked, point])
            self.clicked = [*self.clicked, point] if goes_on else [point]
        moves = self.moves_by(self.clicked)
        whole = [move for move in moves if self.points_of(move) == self.clicked]
        if whole and (stops or whole == moves):
            self.play(whole[0])
        else:
            self.draw()

    def play(self, move: str) -> None:
        self.set_game([*self.played, move], rate=False)
        if self.values:
            self.set_game([*self.played, self.ask("go movetime 500", "bestmove")[-1].split()[1]])

    def take_back(self) -> None:
        self.set_game(self.played[: (len(self.played) - 1) // 2 * 2])


if __name__ == "__main__":
    Gui(sys.argv[1:] or ["ponghauki"]).mainloop()
