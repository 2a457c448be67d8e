"""Plays a game in the terminal: `python play.py 3 3 8 8`."""

import sys

import make24

game = make24.Game(" ".join(sys.argv[1:]) or "3 3 8 8")
print(f"Make {game.target} from {game}. Type a move such as 8 / 3, undo or hint.")
for line in map(str.strip, sys.stdin):
    try:
        if line == "undo":
            game.undo()
        elif line == "hint":
            moves = game.hints().moves
            print(f"Try {moves[0]}." if moves else "This cannot be won.")
        else:
            game.play(line)
    except make24.IllegalMove as why:
        print(f"No: {why}.")
    if game.is_won:
        print(f"You won with {game.solution}.")
        break
    print(game)
