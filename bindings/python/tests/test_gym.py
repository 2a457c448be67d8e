import pytest

reasoning_gym = pytest.importorskip("reasoning_gym")
pytest.importorskip("make24.gym")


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


def test_the_splits_share_no_puzzle():
    def hands(**options):
        items = reasoning_gym.create_dataset("make24", size=300, cards=3, **options)
        return {tuple(item["metadata"]["numbers"]) for item in items}

    train, test = hands(seed=1, split="train"), hands(seed=2, split="test")
    assert len(train) > len(test) > 3 and not train & test
    assert test & hands(seed=1)
