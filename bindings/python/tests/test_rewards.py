import make24
import numpy as np
import pytest
from make24.rewards import Rewards, compute_score, tinyzero_score, trl_reward, verl_score

TRUTH = {"numbers": [4, 6], "target": 24}


def test_a_claim_earns_all_or_nothing():
    hands = [[1, 1, 1, 1], [3, 3, 8, 8], [1] * 6]
    assert trl_reward([], ["No solution."] * 3, nums=hands) == [1.0, 0.0, 1.0]
    verdicts = make24.check_many(["无解"] * 3, hands)
    assert [verdict.verdict for verdict in verdicts] == ["correct", "wrong_claim", "correct"]


def test_a_claim_that_is_not_settled_is_unknown():
    puzzle = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41], 100_000_000_003
    [many] = make24.check_many(["impossible"], [puzzle[0]], puzzle[1], time_limit=0.05)
    assert make24.check("impossible", *puzzle, time_limit=0.05) == many
    assert many.verdict == "unknown" and "time limit" in many.message
    assert Rewards(time_limit=0.05).score("impossible", *puzzle) == 0


def test_verl_passes_options_and_batches():
    replies = ["<answer>4*6</answer>", "<answer>4+6</answer>", "4*6"]
    batch = {"data_sources": "x", "solution_strs": replies, "ground_truths": [TRUTH] * 3}
    assert compute_score(**batch, extra_infos=[{}] * 3) == [1.0, 0.0, 1.0]
    assert compute_score(**batch, strict=True, wrong=-1) == [1.0, -1.0, 0.0]
    wrong = {"score": 0.1, "acc": 0.0, "verdict": "wrong_value"}
    assert verl_score("x", replies[1], TRUTH) == verl_score(**batch)[1] == wrong
    with pytest.raises(TypeError, match="ground_truth"):
        verl_score("x", replies[0])


@pytest.mark.parametrize("start", ["Assistant: Let me see.", "<|im_start|>assistant\n"])
@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("<think>hmm</think><answer>-4 * -6</answer>", 1.0),
        ("<think>hmm</think><answer>4 + 6</answer>", 0.1),
        ("<think>hmm</think><answer>1</answer> and so on", 0.1),
        ("<think>hmm</think><answer>a poem</answer>", 0.1),
        ("<think>maybe <answer>4 * 6</answer>", 0.0),
        ("4 * 6", 0.0),
    ],
)
def test_tinyzero_passes_the_prompt_too(start, reply, score):
    prompt = "User: Reply as in <answer> 4 * 6 </answer>.\n"
    assert tinyzero_score(solution_str=prompt + start + reply, ground_truth=TRUTH) == score


@pytest.mark.parametrize("name", ["target", "Target", "targets", "goal", "target_number"])
def test_trl_uses_a_column_of_targets(name):
    columns = {name: np.array([10, 24]), "nums": [[4, 6]] * 2, "target_length": [5, 5]}
    assert trl_reward([], ["4+6", "4+6"], **columns) == [1.0, 0.1]


def test_trl_passes_over_other_tasks_and_guesses_no_target():
    mixed = {"nums": [None, [4, 6]], "target": ["a poem", 24], "goal": ["Rhyme.", "Solve it."]}
    assert trl_reward([], ["4*6"] * 2, **mixed) == [None, 1.0]
    with pytest.raises(ValueError, match="target is empty"):
        trl_reward([], ["4*6"], nums=[[4, 6]], target=[None])
    with pytest.raises(ValueError, match="may each hold the target"):
        trl_reward([], ["4*6"], nums=[[4, 6]], targets=[24], goal=[10])


def test_an_unknown_template_earns_nothing():
    with pytest.warns(UserWarning, match="no start of a reply"):
        assert tinyzero_score("Reply as in <answer>4 * 6</answer>. Hmm", TRUTH) == 0


def test_trl_takes_options_beside_its_columns():
    replies, hands = ["<answer>4*6</answer>", "4*6"], [[4, 6, 9]] * 2
    assert trl_reward([], replies, nums=hands, strict=True, rules="countdown") == [1.0, 0.0]


def test_thinking_that_the_prompt_opened_earns_nothing():
    unclosed, closed = "Maybe <answer>4*6</answer>, or", "Easy.</think><answer>4*6</answer>"
    options = {"strict": True, "starts_thinking": True}
    assert compute_score(None, unclosed, TRUTH, strict=True) == 0
    assert compute_score(None, unclosed, TRUTH, starts_thinking=False) == 1
    assert [compute_score(None, reply, TRUTH, **options) for reply in (unclosed, closed)] == [0, 1]
    verdicts = make24.check_many([unclosed, closed], [[4, 6]] * 2, **options)
    assert [verdict.correct for verdict in verdicts] == [False, True]
    assert make24.label(unclosed, [4, 6], **options) == []
    assert make24.which_solution(unclosed, [4, 6], **options) is None


@pytest.mark.parametrize(
    ("keyword", "meant"),
    [("stict", "strict"), ("Strict", "strict"), ("start_thinking", "starts_thinking")],
)
def test_a_misspelt_keyword_gets_a_warning(keyword, meant):
    with pytest.warns(UserWarning, match=f"did you mean '{meant}'"):
        verl_score(None, "4 * 6", TRUTH, **{keyword: True})
    with pytest.warns(UserWarning, match=f"did you mean '{meant}'"):
        trl_reward([""], ["4 * 6"], nums=[[4, 6]], **{keyword: True})


@pytest.mark.filterwarnings("error")
def test_the_keywords_of_trainers_get_none():
    keywords = ["data_sources", "extra_infos", "reward_router_address", "reward_model_tokenizer"]
    assert compute_score(None, "4 * 6", TRUTH, **dict.fromkeys(keywords)) == 1


@pytest.mark.parametrize("truth", [24, [4, 6], "[4, 6]", "4 * 6"])
def test_a_ground_truth_that_is_no_mapping_is_refused(truth):
    with pytest.raises(ValueError):
        compute_score(None, "4 * 6", truth)


def test_rows_of_merged_data_sets_keep_their_cards():
    columns = {"nums": [[4, 6], None, None], "numbers": [None, [4, 6], None], "goal": [None] * 3}
    assert trl_reward([], ["4*6"] * 3, **columns) == [1.0, 1.0, None]


@pytest.mark.parametrize(
    "truth",
    [
        {"puzzle": {"numbers": [4, 6], "goal": 10}},
        {"numbers": [4, 6], "cards": 2},
        {"a": 4, "b": 6},
    ],
)
def test_a_doubtful_ground_truth_is_refused(truth):
    with pytest.raises(ValueError):
        compute_score(None, "4 * 6", truth)


def test_trl_takes_no_target_that_is_no_column():
    with pytest.raises(TypeError):
        trl_reward([], ["4+6"], nums=[[4, 6]], target=10)


def test_tinyzero_takes_its_own_scores():
    replies = ["<answer>4*6</answer>", "<answer>1</answer>", "4*6"]
    scores = [tinyzero_score(f"Assistant: {r}", TRUTH, format_score=0.3, score=2) for r in replies]
    assert scores == [2, 0.3, 0]


@pytest.mark.parametrize("ending", ["<answer>4 * 6</answer>", "$\\boxed{4 * 6}$.", "\nAnswer: 4*6"])
def test_thinking_earns_nothing_wherever_it_is_cut_off(ending):
    thinking = (
        "Okay, 4 + 6 = 10 is too small. Then 4 * 6 = 24. Yes, that works. Let me check: 4 * 6."
    )
    cuts = [thinking[:end] for end in range(len(thinking) + 1)]
    assert set(trl_reward([], cuts, nums=[[4, 6]] * len(cuts))) == {0}
    assert compute_score(None, f"{thinking} {ending}", TRUTH) == 1


def test_thinking_in_a_field_of_its_own_is_closed():
    message = {"role": "assistant", "content": "<answer>4*6</answer>"}
    completions = [[message | {"reasoning_content": "Hm."}], [message]]
    assert trl_reward([], completions, nums=[[4, 6]] * 2, starts_thinking=True) == [1, 0]


@pytest.mark.parametrize("rules", ["classic", "countdown"])
def test_only_a_real_try_earns_the_score_of_a_miss(rules):
    replies = [f"<answer>{answer}</answer>" for answer in ("1", "24", "2 + 2", "1 + 4 + 6")]
    assert trl_reward([], replies, nums=[[1, 4, 6]] * 4, rules=rules) == [0, 0, 0, 0.1]


@pytest.mark.parametrize(
    "fields",
    [{"answer": 10}, {"answer": [10]}, {"result": "10"}, {"label": 10}, {"task": {"target": 10}}],
)
def test_no_reward_guesses_a_target(fields):
    columns = {name: [value] for name, value in fields.items()}
    for call in [
        lambda: trl_reward([], ["4*6"], nums=[[4, 6]], **columns),
        lambda: compute_score(None, "4*6", {"numbers": [4, 6], **fields}),
        lambda: verl_score(None, "4*6", {"numbers": [4, 6]}, extra_info=fields),
        lambda: tinyzero_score("Assistant: <answer>4*6</answer>", {"numbers": [4, 6], **fields}),
    ]:
        with pytest.raises(ValueError, match="holds 10"):
            call()


def test_a_batch_has_a_target_in_every_row_or_in_none():
    truths = [{"numbers": [4, 6]}, {"numbers": [4, 6], "target": 10}]
    with pytest.raises(ValueError, match="row 0 has none"):
        compute_score(solution_strs=["4*6"] * 2, ground_truths=truths)


def test_what_trl_passes_beside_the_columns_hides_no_target():
    keywords = {"completion_ids": [[10]], "trainer_state": object(), "log_metric": print}
    assert trl_reward([""], ["4*6"], nums=[[4, 6]], label=[1], answer=["6*4"], **keywords) == [1]


def test_trl_passes_prompts_that_show_the_thinking_to_be_open():
    prompts = ["Make 24.\n<think>\n", "Make 24."]
    assert trl_reward(prompts, ["Hm. Answer: 4*6"] * 2, nums=[[4, 6]] * 2) == [0, 1]
