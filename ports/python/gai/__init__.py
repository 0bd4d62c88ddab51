"""A GAI runtime, contract 2. docs/api-python.md is its manual, and section numbers refer to docs/spec.md.

The names below and those of `gai.game` are public. Every other module may change.
"""

from .api.brain import Brain
from .api.genomes import preset
from .api.pool import GenePool
from .api.profile import Profile
from .api.recorder import Recorder
from .api.squad import Squad
from .bindings import VerbCall
from .document import RefusalError

__all__ = ["Brain", "GenePool", "Profile", "Recorder", "RefusalError", "Squad", "VerbCall", "preset"]
