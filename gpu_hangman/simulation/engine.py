"""Playing pieces in this process, whether it is the user's own or a cluster's worker."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import NamedTuple

from gpu_hangman.core.board import Array, Board
from gpu_hangman.core.rules import Player, Rules, Stop
from gpu_hangman.cuda.device import CudaError
from gpu_hangman.simulation.backends import Backend, abandon_gpu, player_factory

_BOARDS_KEPT = 3  # pieces come in order of length


class Played(NamedTuple):
    histogram: Array
    backend: Backend


@dataclass
class _Seat:
    lock: threading.Lock = field(default_factory=threading.Lock)
    player: Player | None = None


class Engine:
    """Prepares a player once for each board, and shares it between threads."""

    def __init__(self, backend: Backend, rules: Rules, *, exact: bool, may_fall_back: bool) -> None:
        self.backend, self.rules = backend, rules
        self.exact, self.may_fall_back = exact, may_fall_back
        self.stop = Stop()
        self._lock = threading.Lock()
        self._seats: OrderedDict[tuple[Backend, int], _Seat] = OrderedDict()

    def play(self, board: Board, secrets: Array, first_game: int, games: int) -> Played:
        backend = self.backend
        try:
            return Played(self._player(backend, board).play(secrets, first_game, games), backend)
        except CudaError as error:
            if not self.may_fall_back:
                raise
            with self._lock:
                if self.backend == "cuda":
                    self.backend = abandon_gpu(error)
            return self.play(board, secrets, first_game, games)

    def _player(self, backend: Backend, board: Board) -> Player:
        with self._lock:
            seat = self._seats.setdefault((backend, board.length), _Seat())
            if len(self._seats) > _BOARDS_KEPT:
                self._seats.popitem(last=False)
        with seat.lock:
            if seat.player is None:
                seat.player = player_factory(backend, self.exact)(board, self.rules, self.stop)
            return seat.player
