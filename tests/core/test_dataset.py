import numpy as np
import pytest

from lrviz.core.model.dataset import BLOCK_ROWS, Dataset
from lrviz.core.words import InputError


def big(m=5000):
    return Dataset.of(np.random.default_rng(0).normal(size=(m, 2)), np.arange(m) % 2)


def test_edits_match_the_same_edits_on_plain_arrays():
    data = big()
    x, y = data.x.copy(), data.y.copy()
    edited = data.moved(1500, (7, 8)).relabelled([3, 4000], 1).erased([0, 2047]).added((1, 2), 0)
    x[1500], y[[3, 4000]] = (7, 8), 1
    assert np.array_equal(edited.x, np.vstack([np.delete(x, [0, 2047], axis=0), (1, 2)]))
    assert np.array_equal(edited.y, [*np.delete(y, [0, 2047]), 0])
    assert np.array_equal(data.x, big().x)


def test_an_edit_shares_the_blocks_it_leaves_alone():
    data = big()
    assert len(set(data.moved(BLOCK_ROWS, (0, 0)).blocks) - set(data.blocks)) == 1


def test_a_held_out_share_is_even_and_survives_erasing():
    data = big(200)
    held = data.held_out(30)
    assert np.bincount(data.y[held]).tolist() == pytest.approx([30, 30], abs=1)
    assert np.array_equal(data.erased([0]).held_out(30), held[1:])


def test_z_scores_leave_a_constant_input_finite():
    scored = Dataset.of([[1e200, 5], [2e200, 5], [6e200, 5]], [0, 1, 1]).z_scored()
    assert scored.x.mean(axis=0) == pytest.approx([0, 0])
    assert scored.x.std(axis=0) == pytest.approx([1, 0])


def test_classes_keep_distinct_names_and_a_limit():
    data = Dataset().renamed(1, "2").with_classes(3)
    assert data.classes == ("0", "2", "3")
    with pytest.raises(InputError, match="name of its own"):
        data.renamed(0, " 3")
    with pytest.raises(InputError, match="10 classes"):
        data.with_classes(11)
