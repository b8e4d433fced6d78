#!/usr/bin/env python3
"""Learns to guess a master's move with NumPy alone, and plays its guesses as a UCI engine.

policy.py train GAMES WEIGHTS [STEPS]
policy.py play WEIGHTS
"""

import random
import sys

import numpy as np

import chuhe

BATCH_SIZE = 256
LEARNING_RATE = 1.0


def train(path: str, weights_path: str, steps: str = "2000") -> None:
    random.seed(1)
    records = list(chuhe.read_games(path))
    # Softmax regression: a weight for each cell of the planes and each action.
    weights = np.zeros((15 * 90, chuhe.ACTIONS), np.float32)
    for step in range(int(steps)):
        games, played = [], []
        for record in random.choices(records, k=BATCH_SIZE):
            if moves := record.game().moves:
                ply = random.randrange(len(moves))
                games.append(chuhe.Game(record.start_fen, moves[:ply]))
                action = moves[ply].action
                is_black = games[-1].turn == chuhe.Colour.BLACK
                played.append(chuhe.FLIPPED_ACTIONS[action] if is_black else action)
        planes, masks = chuhe.observe(games, mover_view=True)
        inputs = planes.reshape(len(games), -1).astype(np.float32)
        logits = np.where(masks, inputs @ weights, -np.inf)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        if step % 100 == 0:
            print(f"step {step}: {np.mean(chances.argmax(axis=1) == played):.0%} guessed")
        # The gradient of the cross-entropy.
        chances[np.arange(len(games)), played] -= 1
        weights -= LEARNING_RATE / len(games) * (inputs.T @ chances)
    np.save(weights_path, weights)


def play(weights_path: str) -> None:
    weights, game = np.load(weights_path), chuhe.Game()
    for line in sys.stdin:
        head, _, moves = line.partition(" moves ")
        match head.split():
            case ["uci"]:
                print("id name Policy\nuciok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "startpos"]:
                game = chuhe.Game(moves=moves)
            case ["position", "fen", *fen]:
                game = chuhe.Game(" ".join(fen), moves)
            case ["go", *_]:
                planes, masks = chuhe.observe([game], mover_view=True)
                action = np.where(masks[0], weights[planes.ravel() == 1].sum(0), -np.inf).argmax()
                if game.turn == chuhe.Colour.BLACK:
                    action = chuhe.FLIPPED_ACTIONS[action]
                print("bestmove", chuhe.Move.from_action(action), flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["train", games_path, weights_path, *steps]:
            train(games_path, weights_path, *steps)
        case ["play", weights_path]:
            play(weights_path)
        case _:
            sys.exit(__doc__)
