"""Two steps of TRL's GRPO with make24's reward, on a tiny model with random weights.

Needs `pip install trl torch`. It downloads nothing, and takes seconds on a CPU.
"""

import tempfile

from datasets import load_dataset
from make24.rewards import Rewards
from make24.training import write_prompts
from tokenizers import Tokenizer, decoders, models
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast
from trl import GRPOConfig, GRPOTrainer

tokens = ["<end>", "<answer>", "</answer>", *"123456789+-*/ ,:"]
vocabulary = {token: place for place, token in enumerate(tokens)}
characters = Tokenizer(models.BPE(vocabulary, merges=[]))
characters.decoder = decoders.Fuse()
tokenizer = PreTrainedTokenizerFast(
    tokenizer_object=characters, eos_token="<end>", pad_token="<end>"
)
shape = GPT2Config(
    vocab_size=len(vocabulary), n_embd=32, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=0
)

with tempfile.TemporaryDirectory() as folder:
    write_prompts(
        f"{folder}/data", 128, 4, trainer="trl", template="{cards}:", chat=False, deck="1..9"
    )
    GPT2LMHeadModel(shape).save_pretrained(folder)
    settings = GRPOConfig(
        folder,
        max_steps=2,
        per_device_train_batch_size=512,
        num_generations=8,
        max_completion_length=24,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        use_cpu=True,
        bf16=False,
    )
    trainer = GRPOTrainer(
        model=folder,
        reward_funcs=Rewards(strict=True).trl_reward,
        args=settings,
        train_dataset=load_dataset(f"{folder}/data", split="train"),
        processing_class=tokenizer,
    )
    trainer.train()
    print("mean rewards:", [row["reward"] for row in trainer.state.log_history if "reward" in row])
