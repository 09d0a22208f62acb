from grnbench.api.check import check as check
from grnbench.api.datasets import datasets as datasets
from grnbench.api.embed import embed as embed
from grnbench.api.export import export as export
from grnbench.api.infer import infer as infer
from grnbench.api.learn import learn as learn
from grnbench.api.methods import methods as methods
from grnbench.api.predict import predict as predict
from grnbench.api.reduce import reduce as reduce
from grnbench.api.score import score as score
from grnbench.api.simulate import simulate as simulate
from grnbench.api.workflow import init as init
from grnbench.api.workflow import run as run
from grnbench.data.errors import UserError as UserError

__version__: str
