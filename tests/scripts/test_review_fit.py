"""The script that measures and fits the review's chances."""

import pytest

from core.review.chances import chances_in
from scripts.review import fit
from tests.core.bots.positions import two_planets_ahead


@pytest.mark.parametrize(("seats", "teams"), [(4, 0), (6, 0), (6, 2)])
def test_the_script_measures_the_chances_that_the_review_gives(seats, teams):
    state = two_planets_ahead(seats, teams)
    samples = fit.samples_of([[state, state._replace(over="clock")]])
    given = [chances_in(state)[side[0]] for side in state.sides]
    assert fit.predicted(samples, fit.stored_weights())[0, : len(given)] == pytest.approx(given)


@pytest.mark.parametrize("factor", [0.5, 1, 1.7])
def test_the_script_finds_the_factor_that_the_results_call_for(factor):
    state, weights = two_planets_ahead(6, 0), fit.stored_weights()
    samples = fit.samples_of([[state, state._replace(over="clock")]])
    samples = samples._replace(won=fit.predicted(samples, factor * weights))
    assert fit.best_factor(samples, weights) == pytest.approx(factor, abs=0.01)
