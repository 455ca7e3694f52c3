"""Opens a model folder as the kind of model that its manifest names."""

from pathlib import Path

from eventwise.classifiers.classic.model import ClassicModel
from eventwise.classifiers.folder import MANIFEST, read_manifest
from eventwise.classifiers.neural.model import NeuralModel
from eventwise.classifiers.protocol import Model
from eventwise.errors import ModelError
from eventwise.syntax.benepar import BeneparTrees


def load_model(folder: Path, threads: int = 1, benepar: str | None = None) -> Model:
    manifest = read_manifest(folder)
    try:
        if manifest.kind == "neural":
            return NeuralModel(folder, manifest, threads)
        if manifest.kind == "classic":
            return ClassicModel(folder, manifest, BeneparTrees(benepar) if benepar else None)
    except ModelError:
        raise
    except Exception as error:  # ONNX Runtime and tokenizers raise plain exceptions
        raise ModelError(f"The model in {folder} cannot be loaded: {error}") from error
    raise ModelError(f"{folder / MANIFEST} names the unknown kind {manifest.kind!r}.")
