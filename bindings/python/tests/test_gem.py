import gem
import make24.gem
from gem.wrappers.observation_wrapper import ObservationWrapper


def test_a_scripted_player_wins_through_a_wrapper():
    env = ObservationWrapper(
        gem.make("game:Make24-v0", size=5, split="test"), include_chat_template=False
    )
    for seed in range(5):
        text, info = env.reset(seed)
        assert text.endswith(info["suffix"])
        game = make24.Game(info["cards"], info["target"])
        while not game.is_won:
            move = game.play(game.hints().moves[0])
            _, reward, terminated, _, _ = env.step(f"\\boxed{{{move}}}")
        assert (reward, terminated) == (1, True)


def test_the_games_of_a_vector_differ_and_take_random_moves():
    vector = gem.make_vec(["game:Make24-v0"] * 3)
    texts, _ = vector.reset()
    assert len(set(texts)) == 3
    infos = vector.step([env.sample_random_action() for env in vector.envs])[4]
    assert all(info["label"] in ("good", "fatal", "illegal") for info in infos)
