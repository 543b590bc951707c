# mypy: disallow-untyped-decorators=false
"""One time step of the ON-LSTM's elementwise work and of its gradient, in single precision.

A row of `activations` holds master input, master forget, o, candidate, i, f. The loops over
units have no calls and no branches, so that they compile to vector instructions.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[np.float32]

_ZERO, _ONE, _TWO = np.float32(0), np.float32(1), np.float32(2)
_LIMIT = np.float32(60)  # exp stays finite, and the gates' products stay clear of denormals
_LOG2_E = np.float32(1 / np.log(2))
_LN2_HIGH, _LN2_LOW = np.float32(355 / 512), np.float32(np.log(2) - 355 / 512)
_ROUNDER = np.float32(1.5 * 2**23 + 127)  # adding it leaves a biased exponent in the low bits
_C2, _C3, _C4, _C5, _C6, _C7 = (np.float32(1 / n) for n in (2, 6, 24, 120, 720, 5040))

# Only fused multiply-adds: reordering sums would undo the rounding trick, and NaN must survive.
_OPTIONS = {"error_model": "numpy", "fastmath": {"contract"}}


@njit(**_OPTIONS)
def _expm1(x: Any) -> Any:
    """exp(x) - 1, from exp(x) = 2^n exp(r) and Taylor's series in |r| <= log(2) / 2."""
    x = -_LIMIT if x < -_LIMIT else x
    x = _LIMIT if x > _LIMIT else x
    shifted = np.float32(x * _LOG2_E + _ROUNDER)
    n = shifted - _ROUNDER
    r = x - n * _LN2_HIGH - n * _LN2_LOW
    series = r + r * r * (_C2 + r * (_C3 + r * (_C4 + r * (_C5 + r * (_C6 + r * _C7)))))
    power = np.int32(shifted.view(np.int32) << 23).view(np.float32)
    return power * series + (power - _ONE)


@njit(**_OPTIONS)
def _sigmoid(x: Any) -> Any:
    return _ONE / (_TWO + _expm1(-x))


@njit(**_OPTIONS)
def _tanh(x: Any) -> Any:
    grown = _expm1(_TWO * x)
    return grown / (grown + _TWO)


@njit(**_OPTIONS)
def _spread(shares: Array, masters: int, admit: Array, forget: Array) -> None:
    """The two master gates of every unit, from the two softmaxes that start `shares`."""
    chunk = np.uint64(len(admit) // masters)  # unsigned indices need no check for wrapping round
    closed = opened = _ZERO
    for master in range(masters):
        closed += shares[master]
        opened += shares[masters + master]
        first = np.uint64(master) * chunk
        for unit in range(first, first + chunk):
            admit[unit], forget[unit] = _ONE - closed, opened


@njit(cache=True, nogil=True, **_OPTIONS)
def forward_step(
    t: int, activations: Array, cells: Array, squashed: Array, states: Array, scratch: Array
) -> None:
    """Activate `activations[t]` in place; fill `squashed[t]`, `cells[t + 1]`, `states[t + 1]`."""
    hidden = states.shape[2]
    masters = activations.shape[2] // 2 - 2 * hidden
    admit, forget = scratch[0], scratch[1]
    for row in range(states.shape[1]):
        values = activations[t, row]
        for start in (0, masters):
            shares = values[start:]
            largest, total = shares[0], _ZERO
            for master in range(masters):
                largest = max(largest, shares[master])
            for master in range(masters):
                shares[master] = np.exp(shares[master] - largest)
                total += shares[master]
            for master in range(masters):
                shares[master] /= total
        _spread(values, masters, admit, forget)
        output = values[2 * masters :]
        candidate, write, keep = output[hidden:], output[2 * hidden :], output[3 * hidden :]
        for unit in range(hidden):
            output[unit] = _sigmoid(output[unit])
        for unit in range(hidden):
            candidate[unit] = _tanh(candidate[unit])
        for unit in range(2 * hidden):  # and on into `keep`
            write[unit] = _sigmoid(write[unit])
        old, cell = cells[t, row], cells[t + 1, row]
        for unit in range(hidden):
            retained = forget[unit] * (_ONE - admit[unit] * (_ONE - keep[unit]))
            added = admit[unit] * (_ONE - forget[unit] * (_ONE - write[unit]))
            cell[unit] = retained * old[unit] + added * candidate[unit]
        bounded, state = squashed[t, row], states[t + 1, row]
        for unit in range(hidden):
            bounded[unit] = _tanh(cell[unit])
            state[unit] = output[unit] * bounded[unit]


@njit(cache=True, nogil=True, **_OPTIONS)
def backward_step(
    t: int,
    activations: Array,
    cells: Array,
    squashed: Array,
    d_states: Array,
    d_gates: Array,
    d_cells: Array,
    d_activations: Array,
    scratch: Array,
) -> None:
    """Fill `d_activations[t]`, and take `d_cells` (batch, hidden) one step back.

    Each d_x is the loss's gradient with respect to x; for activations, before their functions.
    """
    hidden, masters = cells.shape[2], d_gates.shape[2]
    chunk = np.uint64(hidden // masters)
    admit, forget, d_admit, d_forget = scratch[0], scratch[1], scratch[2], scratch[3]
    for row in range(cells.shape[1]):
        values, d_values = activations[t, row], d_activations[t, row]
        _spread(values, masters, admit, forget)
        output, d_output = values[2 * masters :], d_values[2 * masters :]
        candidate, d_candidate = output[hidden:], d_output[hidden:]
        write, d_write = output[2 * hidden :], d_output[2 * hidden :]
        keep, d_keep = output[3 * hidden :], d_output[3 * hidden :]
        old, bounded = cells[t, row], squashed[t, row]
        d_state, d_cell = d_states[t + 1, row], d_cells[row]
        # Several short loops: the compiler vectorises none that writes to many arrays.
        for unit in range(hidden):
            through = d_state[unit] * output[unit]
            d_output[unit] = through * bounded[unit] * (_ONE - output[unit])
            d_cell[unit] += through * (_ONE - bounded[unit] * bounded[unit])
        for unit in range(hidden):
            new, unwritten = candidate[unit], forget[unit] * (_ONE - write[unit])
            d_new = d_cell[unit] * admit[unit]
            d_candidate[unit] = d_new * (_ONE - unwritten) * (_ONE - new * new)
            d_write[unit] = d_new * new * unwritten * write[unit]
        for unit in range(hidden):
            lost = old[unit] * (_ONE - keep[unit]) + candidate[unit] * (_ONE - write[unit])
            d_admit[unit] = d_cell[unit] * (candidate[unit] - forget[unit] * lost)
            d_forget[unit] = d_cell[unit] * (old[unit] - admit[unit] * lost)
        for unit in range(hidden):
            d_old, erased = d_cell[unit] * forget[unit], admit[unit] * (_ONE - keep[unit])
            d_keep[unit] = d_old * old[unit] * erased * keep[unit]
            d_cell[unit] = d_old * (_ONE - erased)
        # Back through the cumulative sums, and then through the softmaxes.
        d_closed = d_opened = closed_mean = opened_mean = _ZERO
        for master in range(masters - 1, -1, -1):
            d_closed_here, d_opened_here = _ZERO, d_gates[t, row, master]
            first = np.uint64(master) * chunk
            for unit in range(first, first + chunk):
                d_closed_here -= d_admit[unit]
                d_opened_here += d_forget[unit]
            d_closed += d_closed_here
            d_opened += d_opened_here
            d_values[master], d_values[masters + master] = d_closed, d_opened
            closed_mean += d_closed * values[master]
            opened_mean += d_opened * values[masters + master]
        for index in range(2 * masters):
            mean = closed_mean if index < masters else opened_mean
            d_values[index] = values[index] * (d_values[index] - mean)
