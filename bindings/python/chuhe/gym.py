"""A Gymnasium environment. Importing this module registers it as "chuhe/Xiangqi-v0"."""

from typing import Any

import gymnasium
import numpy as np

from chuhe import ACTIONS, FLIPPED_ACTIONS, Colour, Engine, Game, Move, Result, observe
from chuhe._batch import Flags, Observations

Info = dict[str, Any]


class XiangqiEnv(gymnasium.Env[Observations, np.int64]):
    """One game. The agent plays `colour` against Chuhe at a `skill` level, or with None both sides.

    Chuhe searches at most `nodes` for a move. `planes` are the options of chuhe.observe().
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        skill: int | None = None,
        colour: Colour = Colour.RED,
        nodes: int = 100_000,
        render_mode: str | None = None,
        **planes: Any,
    ) -> None:
        self.game = Game()
        self.render_mode = render_mode
        self._colour, self._nodes, self._planes = Colour(colour), nodes, planes
        self._engine = None if skill is None else Engine()
        if self._engine:
            self._engine.set_option("Skill Level", str(skill))
        highest = np.ones_like(observe([self.game], **planes)[0][0])
        if planes.get("clock"):
            highest[-1] = 255
        self.observation_space = gymnasium.spaces.Box(0, highest, dtype=np.uint8)
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=seed)
        self.game = Game()
        if self._engine:
            self._engine.set_option("Seed", int(self.np_random.integers(2**31)))
            self._engine.new_game()
        self._reply()
        return self._observe()

    def step(self, action: np.int64) -> tuple[Observations, float, bool, bool, Info]:
        """The reward is for the side that took the action. An illegal one forfeits the game."""
        mover, move = self.game.turn, Move.from_action(action)
        if self._planes.get("mover_view") and mover == Colour.BLACK:
            move = Move.from_action(FLIPPED_ACTIONS[action])
        try:
            self.game.play(move)
        except ValueError as error:
            observation, info = self._observe()
            return observation, -1.0, True, False, info | {"illegal_action": str(error)}
        self._reply()
        win = Result.RED_WINS if mover == Colour.RED else Result.BLACK_WINS
        result = self.game.verdict.result
        reward = {win: 1.0, Result.DRAW: 0.0, Result.ONGOING: 0.0}.get(result, -1.0)
        observation, info = self._observe()
        return observation, reward, result != Result.ONGOING, False, info

    def action_masks(self) -> Flags:
        """The legal actions, under the name that libraries of masked learners look for."""
        mask: Flags = observe([self.game], **self._planes)[1][0]
        return mask

    def render(self) -> Any:
        return str(self.game) if self.render_mode else None

    def _reply(self) -> None:
        if self._engine and self.game.turn != self._colour and not self.game.is_over:
            self.game.play(self._engine.search(self.game, nodes=self._nodes).lines[0].moves[0])

    def _observe(self) -> tuple[Observations, Info]:
        observations, masks = observe([self.game], **self._planes)
        # Discrete.sample() takes its mask as int8.
        return observations[0], {"action_mask": masks[0].view(np.int8)}


gymnasium.register("chuhe/Xiangqi-v0", "chuhe.gym:XiangqiEnv")
