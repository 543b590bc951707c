"""The one training loop: the device, validation, the weights to keep, resuming and progress."""

import copy
from collections.abc import Sequence
from contextlib import closing
from dataclasses import KW_ONLY, dataclass
from math import inf, isfinite
from typing import Any, Literal

from gardenpath.models.devices import torch_device
from gardenpath.models.precision import Precision, products_in
from gardenpath.models.training.messages import ProgressDisplay, validation_text
from gardenpath.models.training.network import Budget, Network
from gardenpath.models.training.progress import Progress
from gardenpath.models.training.state import Point, Subject, TrainingState, Validate
from gardenpath.support.errors import InputError
from gardenpath.support.files import PathName

LOSS = "validation_loss"


@dataclass
class Loop:
    """Making one moves the network to its device, so that validation can prepare batches there.

    It stops early after `patience` of its `checks` validations bring no new best. It saves its
    state in `state_file` as it goes, and goes on from that file if it exists.
    """

    network: Network
    budget: Budget
    seed: int
    checks: int
    _: KW_ONLY
    patience: int | None = None
    keep: Literal["best", "last"] = "best"
    device: str = "cpu"
    precision: Precision = "float32"  # of the steps' matrix products, never of validation's
    state_file: PathName | None = None
    saves_at_end: bool = False
    is_timed: bool = False  # if so, each point of the curve has the `seconds` so far
    shows_progress: bool = False

    def __post_init__(self) -> None:
        self.network.to(torch_device(self.device))

    def run(
        self, examples: Sequence[Any], validate: Validate, subject: Subject, metric: str = LOSS
    ) -> tuple[list[Point], dict[str, Any]]:
        """Train, and leave the network with the kept weights. Gives the curve and the scores.

        The curve records all that `validate` measures. The best weights are those with the highest
        `validation_score`, which `metric` names, or without one the least `validation_loss`.
        """
        network, budget = self.network, self.budget
        settings = [*subject.settings, budget, self.seed, self.checks, self.keep]
        subject = subject._replace(settings=settings)
        state = TrainingState(network, Progress(self.seed), subject, self.state_file)
        state.resume(validate)
        progress = state.progress
        stops = {-(-budget.steps * check // self.checks) for check in range(1, self.checks + 1)}
        display = ProgressDisplay(progress.steps, budget.steps, self.shows_progress)
        goes_on = progress.steps < budget.steps and not self._has_stalled(state.curve)
        with closing(display), products_in(self.precision):
            for loss in state.timed(network.fit(examples, budget, progress)) if goes_on else ():
                progress.steps += 1
                if not isfinite(loss):
                    cause = f"the loss is {loss} at step {progress.steps}"
                    raise InputError(f"{cause}; try a lower learning_rate")
                state.losses.append(loss)
                if progress.steps in stops:
                    self._check(state, validate)
                    display.stepped(progress.steps, loss, validation_text(state.curve[-1], metric))
                    if self._has_stalled(state.curve):
                        break
                    network.validated([point[LOSS] for point in state.curve], progress)
                else:
                    display.stepped(progress.steps, loss)
                state.save_if_due()
        if self.saves_at_end and goes_on:
            state.save()
        if state.curve:
            network.load_state_dict(state.best)
        network.zero_grad()
        network.eval()
        return state.curve, self._scores(state, metric) if state.curve else {}

    @products_in("float32")
    def _check(self, state: TrainingState, validate: Validate) -> None:
        """Add a point to the curve, and keep these weights if they are the ones to keep so far."""
        current = self.network.current(state.progress).eval()
        point = {"step": state.progress.steps, "train_loss": sum(state.losses) / len(state.losses)}
        times = {"seconds": state.seconds} if self.is_timed else {}
        state.curve.append(point | validate(current) | times)
        state.losses.clear()
        if self._kept(state.curve) is state.curve[-1]:
            state.best = copy.deepcopy(current.state_dict())

    def _best(self, curve: Sequence[Point]) -> Point:
        return best_point(curve, self.network.warm_up() * self.budget.steps)

    def _kept(self, curve: Sequence[Point]) -> Point:
        return curve[-1] if self.keep == "last" else self._best(curve)

    def _has_stalled(self, curve: Sequence[Point]) -> bool:
        if not (self.patience and curve):
            return False
        return len(curve) - curve.index(self._best(curve)) > self.patience

    def _scores(self, state: TrainingState, metric: str) -> dict[str, Any]:
        """The validation whose weights were kept, and how the training ended."""
        kept = {key: value for key, value in self._kept(state.curve).items() if value is not None}
        return kept | {
            "kept": self.keep,
            "judged_by": metric,
            "steps": state.progress.steps,
            "planned_steps": self.budget.steps,
            "stopped_early": state.progress.steps < self.budget.steps,
        }


def best_point(curve: Sequence[Point], after_step: float) -> Point:
    """The highest score, and of equals the least loss. Until `after_step` it is the latest."""

    def merit(point: Point) -> tuple[float, float]:
        score = point.get("validation_score")
        return -inf if score is None else score, -point[LOSS]

    candidates = [point for point in curve if point["step"] > after_step]
    return max(candidates, key=merit, default=curve[-1])
