"""An environment for play over many turns, with text in and text out, and a proved label for each move."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._actions import NO_SOLUTION, action_in
from ._dealer import Dealer
from ._decks import GenerateOptions, natural
from ._game import Game
from ._prompts import TASK, Prompter
from ._types import IllegalMove, LimitError, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["PROMPT", "Env"]

_HOW = 'End each reply with one move on two numbers, such as "7 + 5", or "undo", or "no solution".'
_HOW_UNDER = {
    "join": ' To join two cards, write a move such as "join 1 and 2".',
    "in-order": ' To choose among equal numbers, count from the left: "2 + 2 (places 2 and 3)".',
    "decimals": ' To give a card a point, write a move such as ".4".',
    "sqrt": ' A root such as "sqrt(9)" is a move of its own.',
    "factorial": ' A factorial such as "4!" is a move of its own.',
    "double-factorial": ' A double factorial such as "6!!" is a move of its own.',
    "negate": ' A negation such as "-(4)" is a move of its own.',
}
PROMPT = f"{TASK} Play one move at a time. {_HOW}"

Reply = str | Sequence[Mapping[str, Any]] | None

_Info = dict[str, Any]
_TURNS_PER_CARD = 4


class Env:
    """Deals puzzles with the options of `make24.generate`, and plays each a move at a time.

    reward: "outcome" pays 1 for a win or a true claim of no solution. "steps" pays the same in all,
        but a share of it for each move that gets nearer to a win, and takes that back at an undo.
    max_turns: when an episode is truncated; by default four for each card, or eight under rules
        with unary steps or decimals.
    split: "train" by default. "test" deals the other tenth of all puzzles, and None deals from all.
    seed: fixes the puzzles of the episodes. Without one they vary.
    template: the first text, with `{cards}`, `{target}` and `{rules}`.
    """

    def __init__(
        self,
        *,
        reward: Literal["outcome", "steps"] = "outcome",
        max_turns: int | None = None,
        template: str = PROMPT,
        **options: Unpack[GenerateOptions],
    ) -> None:
        if reward not in ("outcome", "steps"):
            raise ValueError(f'reward must be "outcome" or "steps", not {reward!r}')
        if max_turns is not None and natural("max_turns", max_turns) == 0:
            raise ValueError("max_turns must be 1 or more")
        options.setdefault("rated", False)
        seed = options.pop("seed", None)
        self._random = Random(None if seed is None else natural("seed", seed))
        split = options.pop("split", "train")
        self._dealer = Dealer(options, split)
        self._prompter = Prompter(template, options)
        self._pays_steps, self._max_turns = reward == "steps", max_turns
        self._episode: _Episode | None = None

    @property
    def game(self) -> Game:
        """A copy of the game as it stands, for a scripted player."""
        return self._begun().game.copy()

    def reset(self, seed: int | None = None) -> tuple[str, _Info]:
        """Starts an episode. The same seed gives the same puzzle, and the same ones after it."""
        if seed is not None:
            self._random.seed(natural("seed", seed))
        # Even with `trivial`, a game that is won as it is dealt leaves nothing to play.
        puzzle = self._dealer.deal(
            self._random.random, lambda dealt: not self._game_of(dealt).is_won
        )
        per_card = _TURNS_PER_CARD * (2 if self._prompter.has_glyphs else 1)
        turns = self._max_turns or per_card * len(puzzle.cards)
        self._episode = _Episode(self._game_of(puzzle), puzzle, turns)
        text, rules = self._prompter.prompt(puzzle), self._prompter.rules
        info = {"cards": list(puzzle.cards), "target": puzzle.target, "rules": rules}
        return text + "".join(_HOW_UNDER[extra] for extra in self._prompter.extras), info

    def step(self, text: Reply) -> tuple[str, float, bool, bool, _Info]:
        """Takes a reply or chat messages, and gives the next text, the reward, terminated, truncated and info.

        `info["label"]` is that of `make24.label`, or "unreadable", "undo", "correct" or "wrong_claim"
        for a claim, or "unknown" at a limit. `info["solvable"]` says whether the game can still be won.
        The text tells neither.
        """
        episode = self._begun()
        if episode.is_over:
            raise RuntimeError("the episode is over; call reset")
        label, said = episode.take_turn(action_in(_native.reply_text(text)))
        is_won = label == "correct" or episode.game.is_won
        terminated = is_won or label == "wrong_claim"
        truncated = not terminated and episode.turns_left == 0
        episode.is_over = terminated or truncated

        pays_progress = self._pays_steps and not terminated
        earned = episode.progress() if pays_progress else float(is_won)
        reward = earned - episode.paid
        episode.paid = earned
        if not terminated:
            said += f" Left: {episode.game}. Target: {episode.puzzle.target}."
        info = {"label": label, "solvable": episode.solvable[-1]}
        return said, reward, terminated, truncated, info

    def _game_of(self, puzzle: Puzzle) -> Game:
        return Game(puzzle.cards, puzzle.target, **self._prompter.options)

    def _begun(self) -> _Episode:
        if self._episode is None:
            raise RuntimeError("no episode has begun; call reset")
        return self._episode


class _Episode:
    def __init__(self, game: Game, puzzle: Puzzle, turns: int) -> None:
        self.game, self.puzzle, self.turns_left = game, puzzle, turns
        # Before each move that stands, and after the last. None where a limit stopped the search.
        self.solvable: list[bool | None] = [puzzle.solvable]
        self.paid, self.is_over = 0.0, False

    def progress(self) -> float:
        """By how many numbers the good moves that stand have shortened the way to a win, as a share
        of the cards. A move that merely keeps the game solvable shortens nothing."""
        game = self.game.copy()
        for _ in range(self.solvable.count(False) + self.solvable.count(None)):
            game.undo()
        try:
            needed_now = game.numbers_needed()
            while game.undo():
                pass
            needed_at_first = game.numbers_needed()
        except LimitError:
            return self.paid
        if needed_now is None or needed_at_first is None:
            return 0.0
        return max(0, needed_at_first - needed_now) / len(self.puzzle.cards)

    def take_turn(self, action: str) -> tuple[str, str]:
        """The label of an action, and what the player is told."""
        self.turns_left -= 1
        if action == NO_SOLUTION:
            if self.puzzle.solvable:
                return "wrong_claim", f"There is a solution: {self.puzzle.expression}."
            return "correct", "Right, there is no solution."
        if action.lower() == "undo":
            if (move := self.game.undo()) is None:
                return "illegal", "There is nothing to undo."
            self.solvable.pop()
            return "undo", f"Undone: {move}."
        try:
            move = self.game.play(action)
        except IllegalMove as why:
            said = f"That is no move. {_HOW}" if why.kind == "unreadable" else f"Not played: {why}."
            return why.kind, said
        return self._label(), f"{move}. You win!" if self.game.is_won else f"{move}."

    def _label(self) -> str:
        """Of the move that was just played."""
        could = self.solvable[-1]
        try:
            can = could is not False and self.game.is_solvable()
        except LimitError:
            self.solvable.append(None)
            return "unknown"
        self.solvable.append(can)
        return "good" if can else {True: "fatal", False: "lost", None: "unknown"}[could]
