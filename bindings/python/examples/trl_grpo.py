"""Two steps of TRL's GRPO with make24's reward, on a tiny model with random weights.

Needs `pip install trl torch`. It downloads nothing, and takes seconds on a CPU.
"""

import tempfile

import make24
from datasets import Dataset
from make24.rewards import trl_reward
from tokenizers import Tokenizer, decoders, models
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast
from trl import GRPOConfig, GRPOTrainer

vocabulary = {token: place for place, token in enumerate(["<end>", *"123456789+-*/ :"])}
characters = Tokenizer(models.BPE(vocabulary, merges=[]))
characters.decoder = decoders.Fuse()
tokenizer = PreTrainedTokenizerFast(
    tokenizer_object=characters, eos_token="<end>", pad_token="<end>"
)
shape = GPT2Config(
    vocab_size=len(vocabulary), n_embd=32, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=0
)

puzzles = [
    {
        "prompt": " ".join(map(str, puzzle.cards)) + ":",
        "nums": puzzle.cards,
        "target": puzzle.target,
    }
    for puzzle in make24.generate(16, deck="1..9")
]

with tempfile.TemporaryDirectory() as folder:
    GPT2LMHeadModel(shape).save_pretrained(folder)
    settings = GRPOConfig(
        folder,
        max_steps=2,
        per_device_train_batch_size=16,
        num_generations=8,
        max_completion_length=5,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        use_cpu=True,
        bf16=False,
    )
    trainer = GRPOTrainer(
        model=folder,
        reward_funcs=trl_reward,
        args=settings,
        train_dataset=Dataset.from_list(puzzles),
        processing_class=tokenizer,
    )
    trainer.train()
    print("mean rewards:", [row["reward"] for row in trainer.state.log_history if "reward" in row])
