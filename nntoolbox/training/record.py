"""`tr`, the record of a training run."""

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.declarations import python_only
from nntoolbox.core.struct import Struct
from nntoolbox.processing.division import INDEX_FIELDS


@python_only()
class TrainingRecord(Struct):
    """What `train` did, in MATLAB's fields. Those with a value per epoch are 1-D, and sample indices count from 0.

    Examples
    --------
    >>> net, tr = train(newp([[0, 1]], 1), [0, 1], [0, 1])
    >>> tr.stop
    'Performance goal met.'
    >>> tr.perf
    array([0.5, 0.5, 0. ])
    """

    __index_fields__ = INDEX_FIELDS

    stop: str
    num_epochs: int
    best_epoch: int
    best_perf: float
    best_vperf: float
    best_tperf: float
    trainInd: Indices
    valInd: Indices
    testInd: Indices
    epoch: Array
    time: Array
    perf: Array
    vperf: Array
    tperf: Array
    gradient: Array
    val_fail: Array
