from .api.benchmark import benchmark as benchmark
from .api.benchmark import verify as verify
from .api.compare import compare as compare
from .api.compare import split as split
from .api.explain import explain as explain
from .api.grade import grade as grade
from .api.hardest import hardest as hardest
from .api.merge import merge as merge
from .api.playing import hint as hint
from .api.playing import pick as pick
from .api.playing import review as review
from .api.simulate import simulate as simulate
from .api.solve import equilibrium as equilibrium
from .api.solve import optimal as optimal
from .api.solve import worst_case as worst_case
from .env import HangmanEnv as HangmanEnv
from .errors import HangmanError as HangmanError
from .errors import InputError as InputError
from .strategies.policy import Observation as Observation
from .strategies.policy import StrategyName as StrategyName
from .words.load import load_words as load_words
from .words.word_list import WordList as WordList

__version__: str
