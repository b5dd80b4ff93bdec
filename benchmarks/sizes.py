"""How well sizes are estimated on real logs: python -m benchmarks.sizes LOGS

Each measured step is estimated with weights that were fitted to its session's other steps.
"""

from __future__ import annotations

import sys
from pathlib import Path
from statistics import quantiles
from unittest.mock import patch

from turnlens.analysis.analyse import analyse
from turnlens.analysis.profile import estimates
from turnlens.analysis.profile.estimates import Sample
from turnlens.analysis.profile.tokens import USUAL_WEIGHTS, estimate, fit_weights
from turnlens.sources import registry


def measured_steps(logs: Path) -> list[list[Sample]]:
    """For each session and model, the steps that its weights are fitted to."""
    with patch.object(estimates, "fit_weights", wraps=fit_weights) as fit:
        for session in registry.discover(logs).sessions:
            adapter = registry.adapter_for(session.source)
            analyse(adapter.read(session), adapter.vocabulary)
    return [call.args[0] for call in fit.call_args_list]


def main() -> None:
    errors: dict[str, list[float]] = {"usual weights": [], "fitted weights": []}
    for steps in measured_steps(Path(sys.argv[1])):
        for at, (features, tokens) in enumerate(steps):
            fitted = fit_weights(steps[:at] + steps[at + 1 :])
            for name, weights in zip(errors, (USUAL_WEIGHTS, fitted), strict=True):
                errors[name].append(abs(estimate(features, weights) / tokens - 1))
    for name, found in errors.items():
        tenths = quantiles(found, n=10)
        print(f"{name}: {len(found)} steps, median error {tenths[4]:.1%}, 90th percentile {tenths[8]:.1%}")


if __name__ == "__main__":
    main()
