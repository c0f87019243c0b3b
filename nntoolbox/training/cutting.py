"""Trainings that a port's trial runs cut short."""

import math
import zlib

from nntoolbox.training.data_set import DataSet


class TrainingCut:
    """A few epochs may not show a last bit of the data in the weights, as many would. So the data are noted too."""

    def __init__(self) -> None:
        self.most_epochs = math.inf
        self.checksum = 0  # of the data of all the trainings that were cut

    def note(self, data_set: DataSet, epochs: float) -> None:
        if epochs <= self.most_epochs:
            return
        inputs, targets, error_weights = data_set
        for array in (*inputs.signals, *inputs.input_history, *inputs.layer_history, targets, error_weights):
            if array is not None:
                self.checksum = zlib.crc32(array[abs(array) > 0].tobytes(), self.checksum)
