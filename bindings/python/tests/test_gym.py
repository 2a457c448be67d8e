import make24.gym  # noqa: F401
import pytest
import reasoning_gym


def test_the_gym_creates_and_scores_it():
    options = {"size": 30, "seed": 1, "cards": (3, 4), "unsolvable": 0.3}
    items = reasoning_gym.create_dataset("make24", **options)
    assert list(items) == list(reasoning_gym.create_dataset("make24", **options))
    assert {len(item["metadata"]["numbers"]) for item in items} == {3, 4}
    score = reasoning_gym.get_score_answer_fn("make24")
    assert all(score(item["answer"], item) == 1 and score(None, item) == 0 for item in items)
    claims = {(item["metadata"]["solvable"], score("no solution", item)) for item in items}
    assert claims == {(True, 0), (False, 1)}


def test_an_experiment_takes_yaml_and_keeps_its_scores():
    from reasoning_gym.coaching.experiment import Experiment
    from reasoning_gym.composite import CompositeConfig, CompositeDataset
    from reasoning_gym.version_manager import DatasetVersionManager

    config = (
        "{deck: [1, 20], cards: [3, 4], target: [10, 99], difficulty: [2, 30], solutions: [1, 5]}"
    )
    text = f"{{size: 5, seed: 1, datasets: [{{name: make24, weight: 1, config: {config}}}]}}"
    config = CompositeConfig.from_yaml_stream(text)
    experiment = Experiment("test", CompositeDataset(config, DatasetVersionManager()))
    for entry in map(experiment.get_dataset_entry, range(5)):
        assert experiment.score_answer_with_id(entry["answer"], entry["metadata"]["entry_id"]) == 1
    assert list(experiment.score_board.aggregate()["make24"].scores.values()) == [[1.0] * 5]


def test_the_curriculum_adds_cards():
    from reasoning_gym.coaching.curriculum_config import CurriculumExperimentConfig
    from reasoning_gym.coaching.experiment import CurriculumExperiment

    text = "curricula: {make24: {attribute_levels: {'*': 0}}}"
    config = CurriculumExperimentConfig.from_yaml_stream(text)
    experiment, sizes = CurriculumExperiment("test", config, size=5, seed=1), []
    for _ in range(5):
        sizes.append(len(experiment.get_dataset_entry(0)["metadata"]["numbers"]))
        experiment.update_difficulty("make24", "increment")
    assert sizes == [3, 4, 5, 6, 6]


@pytest.mark.parametrize("negation", [None, True, False])
@pytest.mark.parametrize("options", [{"rules": "ops=+*"}, {"target": (-30, 30), "cards": 2}])
def test_it_generates_and_grades_under_the_same_rules(options, negation):
    options = {"size": 60, "seed": 1, "unsolvable": 0.5, "allow_negation": negation, **options}
    items = reasoning_gym.create_dataset("make24", **options)
    for score in items.score_answer, reasoning_gym.get_score_answer_fn("make24"):
        assert [score(item["answer"], item) for item in items] == [1] * 60


def test_negation_gets_round_no_rule():
    score = reasoning_gym.get_score_answer_fn("make24")
    entries = [
        {"numbers": [6, 30], "target": 24, "rules": rules} for rules in ("classic", "ops=+*")
    ]
    assert [score("30 + -6", {"metadata": entry}) for entry in entries] == [1, 0.1]
