"""`port`: a MATLAB script as plain Python, written for what a run of it met, and checked against that run."""

from nntoolbox.porting.pipeline import CheckedPort, port
from nntoolbox.porting.project import port_folder

__all__ = ["CheckedPort", "port", "port_folder"]
