"""All that a reload replaces, held in memory.

The supervisor reads it once and gives every worker the same bytes, so a worker that starts
later serves what the others do, whatever has become of the files.
"""

from dataclasses import dataclass
from typing import Self

from hmn.api.auth import read_key_digests
from hmn.api.schemas import EXAMPLE_FACT
from hmn.bundle.folder import Bundle
from hmn.predictor import Predictor
from hmn.server.settings import Settings


@dataclass(frozen=True)
class Snapshot:
    bundles: dict[str, Bundle]
    wording: dict[str, str] | None
    key_digests: tuple[bytes, ...]

    @classmethod
    def read(cls, settings: Settings) -> Self:
        bundles = {name: Bundle.read(folder) for name, folder in settings.folders().items()}
        wording = None
        if settings.statute:
            from hmn.taxonomy.wording import read_statute  # Slow to import.

            wording = read_statute(settings.statute)
        return cls(bundles, wording, read_key_digests(settings))

    def open(self, settings: Settings) -> dict[str, Predictor]:
        """Predictors that have each answered once, which both proves and warms them."""
        predictors = {
            name: Predictor(
                bundle, settings.threads, device=settings.device, name=name, wording=self.wording
            )
            for name, bundle in self.bundles.items()
        }
        for predictor in predictors.values():
            predictor.predict([EXAMPLE_FACT], explain=True)
        return predictors


def one_line(error: Exception) -> str:
    """Why a snapshot could not be read or opened. No case is involved, so the message is safe."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).split()) or type(error).__name__
