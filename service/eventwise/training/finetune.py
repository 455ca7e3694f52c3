"""The training loop, with progress, checkpoints and resume."""

import sys
import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import torch
from tqdm import tqdm

from eventwise.errors import OptionError
from eventwise.training.curriculum import Curriculum
from eventwise.training.network import Network
from eventwise.training.recipe import Recipe

_ENCODER_RATE, _HEAD_RATE, _PARSE_RATE, _TABLE_RATE = 2e-4, 1e-3, 1e-4, 3e-3
_WARM_UP = 0.06
_CHECKPOINT_SECONDS = 120
_REPORT_EVERY = 100


def fine_tune(network: Network, curriculum: Curriculum, recipe: Recipe, checkpoint: Path) -> None:
    """Train `network` in place, from where `checkpoint` left off."""
    batches = [batch for epoch in range(recipe.epochs) for batch in curriculum.batches(epoch)]
    groups = [
        (network.encoder.parameters(), _ENCODER_RATE),
        ([*network.heads.parameters(), *network.arcs.parameters()], _HEAD_RATE),
        ([network.syntax], 3 * _PARSE_RATE),
        ([network.projection], _PARSE_RATE / 2),
        ([network.table], _TABLE_RATE),
    ]
    optimiser = torch.optim.AdamW(
        [{"params": [p for p in ps if p.requires_grad], "lr": rate} for ps, rate in groups],
        weight_decay=0.05,
        fused=True,
    )
    run = asdict(recipe) | {"subwords": sum(len(x.encoded.subwords) for b in batches for x in b)}
    done = _resume(checkpoint, run, network, optimiser)
    # On any other CPU, bfloat16 is emulated and many times slower than float32.
    bfloat16 = bool(torch.cpu._is_avx512_bf16_supported())

    network.train()
    saved, recent = time.monotonic(), Counter[str]()
    progress = tqdm(batches[done:], "training", len(batches), initial=done, mininterval=5)
    for step, batch in enumerate(progress, start=done + 1):
        share = (step - 0.5) / len(batches)
        for group, (_, rate) in zip(optimiser.param_groups, groups, strict=True):
            group["lr"] = rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
        torch.manual_seed(recipe.seed * len(batches) + step)
        with torch.autocast("cpu", enabled=bfloat16):
            losses = network.losses(batch)
        if losses:
            torch.autograd.backward(torch.stack([loss.float() for loss in losses.values()]).sum())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
        recent.update({name: loss.item() / _REPORT_EVERY for name, loss in losses.items()})
        if step % _REPORT_EVERY == 0:
            progress.set_postfix({name: f"{loss:.3f}" for name, loss in sorted(recent.items())})
            recent.clear()
        if time.monotonic() - saved > _CHECKPOINT_SECONDS or step == len(batches):
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"run": run, "step": step}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved = time.monotonic()
    network.eval()


def _resume(
    checkpoint: Path, run: dict[str, object], network: Network, optimiser: torch.optim.Optimizer
) -> int:
    if not checkpoint.exists():
        return 0
    state = torch.load(checkpoint, weights_only=True)
    if state["run"] != run:
        raise OptionError(f"{checkpoint} is from other data or settings. Delete it to start anew.")
    network.load_state_dict(state["network"])
    optimiser.load_state_dict(state["optimiser"])
    print(f"Resuming after step {state['step']} from {checkpoint}.", file=sys.stderr)
    return int(state["step"])
