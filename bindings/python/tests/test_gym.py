import pytest

reasoning_gym = pytest.importorskip("reasoning_gym")


def test_the_gym_creates_and_scores_it():
    import make24.gym  # noqa: F401

    options = {"size": 30, "seed": 1, "cards": (3, 4), "unsolvable": 0.3}
    items = reasoning_gym.create_dataset("make24", **options)
    assert list(items) == list(reasoning_gym.create_dataset("make24", **options))
    assert {len(item["metadata"]["numbers"]) for item in items} == {3, 4}
    score = reasoning_gym.get_score_answer_fn("make24")
    assert all(score(item["answer"], item) == 1 and score(None, item) == 0 for item in items)
    claims = {(item["metadata"]["solvable"], score("no solution", item)) for item in items}
    assert claims == {(True, 0), (False, 1)}
