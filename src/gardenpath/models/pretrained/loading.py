"""Loads a model's first layers. Neither a pickle nor a model's own code is ever loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor, nn

from gardenpath.models.pretrained.defaults import INSTALL
from gardenpath.models.pretrained.revisions import USED, commit_of
from gardenpath.support.errors import InputError

_MOST_NAMED = 3  # of the faulty weights


@contextmanager
def opened(name: str, revision: str | None) -> Iterator[tuple[Any, dict[str, Any]]]:
    """The library, and the keywords that load one commit safely. Its errors become ours."""
    if not find_spec("transformers"):
        raise InputError(INSTALL)
    import transformers

    transformers.logging.set_verbosity_error()  # it would list the layers that we leave out
    transformers.logging.disable_progress_bar()
    try:
        commit = commit_of(name, revision)
        yield transformers, {"revision": commit, "trust_remote_code": False}
    except InputError:
        raise
    except (OSError, ValueError, SafetensorError) as error:
        advice = "give a folder with its safetensors, or run `gardenpath fetch` while online"
        cause = str(error).partition("\n")[0]
        model = f"{name} at revision {revision}" if revision else name
        raise InputError(f"cannot load the model {model} ({cause}); {advice}") from None
    if commit:
        USED.add((name, commit))


def load(
    name: str,
    layers: int,
    revision: str | None,
    final_norm: bool,
    untrained_seed: int | None,
    device: torch.device,
) -> tuple[Any, Any, str | None]:
    """The tokenizer, the network, and the commit that both are from."""
    with opened(name, revision) as (transformers, files):
        config = transformers.AutoConfig.from_pretrained(name, **files)
        # T5's encoder, saved alone, says that it has no decoder, but would be built with one.
        has_decoder = type(config) in transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING
        if config.is_encoder_decoder or has_decoder:
            raise InputError(f"{name} is an encoder with a decoder; give one like BERT or GPT-2")
        if layers > config.num_hidden_layers:
            raise InputError(f"{name} has {config.num_hidden_layers} layers, not {layers}")
        config.num_hidden_layers, config.use_cache = layers, False
        if isinstance(getattr(config, "attention_window", None), list):  # one a layer
            config.attention_window = config.attention_window[:layers]
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **files)
        with torch.random.fork_rng(devices=[]):  # so that loading leaves a training's seed alone
            if untrained_seed is None:
                network, report = transformers.AutoModel.from_pretrained(
                    name,
                    config=config,
                    use_safetensors=True,
                    dtype=torch.float32,
                    output_loading_info=True,
                    ignore_mismatched_sizes=True,  # so that the report names them
                    **files,
                )
            else:
                torch.default_generator.manual_seed(untrained_seed)
                network = transformers.AutoModel.from_config(
                    config, dtype=torch.float32, trust_remote_code=False
                )
    network.eval()
    if not final_norm:
        _remove_final_norm(network)
    if untrained_seed is None:
        _check_weights(name, network, report)
    if device.type == "cpu" and torch.backends.mkldnn.is_available():
        for parent in list(network.modules()):
            for key, child in parent.named_children():
                if type(child) is nn.Linear:
                    setattr(parent, key, _OneDnnLinear(child))
    return tokenizer, network.to(device), files["revision"]


@torch.no_grad()
def _remove_final_norm(network: nn.Module) -> None:
    """Remove the norm that is in no layer and gives the last state, if there is one.

    It is found by trial, as each architecture has its own name for it.
    """
    in_layers = _layer_modules(network)
    names = {
        module: name
        for name, module in network.named_modules()
        if "Norm" in type(module).__name__ and module not in in_layers
    }
    outputs: dict[nn.Module, Tensor] = {}
    hooks = [
        norm.register_forward_hook(lambda module, _, output: outputs.update({module: output}))
        for norm in names
    ]
    last = _trial_states(network)[-1]
    for hook in hooks:
        hook.remove()
    for norm, output in outputs.items():
        if torch.equal(output.flatten(), last.flatten()):
            network.set_submodule(names[norm], nn.Identity())


def _check_weights(name: str, network: nn.Module, report: dict[str, Any]) -> None:
    """Refuse a checkpoint that lacks weights that we use, which transformers would draw at random.

    `report` is the loading info of `from_pretrained`.
    """
    faults = dict.fromkeys(report["missing_keys"], "is missing")
    for key, stored, wanted in report["mismatched_keys"]:
        faults[key] = f"has the shape {tuple(stored)} and not {tuple(wanted)}"
    if not faults:
        return
    used = _used_weights(network)
    if found := [f"{key} {faults[key]}" for key in used if key in faults]:
        listed = "; ".join(found[:_MOST_NAMED])
        if len(found) > _MOST_NAMED:
            listed += f"; and {len(found) - _MOST_NAMED} more"
        cause = f"the weights of {name} do not fit its config.json ({listed})"
        raise InputError(f"{cause}, so its vectors would be random")


def _layer_modules(network: nn.Module) -> set[nn.Module]:
    """The layers, and all that is within them."""
    stacks = [module for module in network.modules() if isinstance(module, nn.ModuleList)]
    return {module for stack in stacks for module in stack.modules()}


def _used_weights(network: nn.Module) -> list[str]:
    """The names of those that its states depend on, as a pooler's are not. They are found by trial.

    All within a layer count, since one trial does not reach every expert of a mixture.
    """
    weights = dict(network.named_parameters())
    with torch.enable_grad():
        total = torch.stack([states.sum() for states in _trial_states(network)]).sum()
        trainable = {key: weight for key, weight in weights.items() if weight.requires_grad}
        gradients = torch.autograd.grad(total, list(trainable.values()), allow_unused=True)
    unused = {key for key, gradient in zip(trainable, gradients, strict=True) if gradient is None}
    in_layers = {weight for part in _layer_modules(network) for weight in part.parameters(False)}
    return [key for key, weight in weights.items() if key not in unused or weight in in_layers]


def _trial_states(network: nn.Module) -> list[Tensor]:
    return list(network(input_ids=torch.tensor([[1, 2]]), output_hidden_states=True).hidden_states)


class _OneDnnLinear(nn.Module):
    """A linear layer by oneDNN. Torch's own does not use all of an AMD processor's vector units."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self._packed = linear.weight.detach().to_mkldnn()

    def forward(self, values: Tensor) -> Tensor:
        rows = values.reshape(-1, values.shape[-1]).to_mkldnn()
        product = nn.functional.linear(rows, self._packed, self.bias).to_dense()
        return product.view(*values.shape[:-1], -1)
