"""Times one Python peer at meshing a field on one thread, with normals.

Usage: peers.py PEER FIELD.npy
For each line of input it runs the peer and prints a line of JSON, so that others can run between.
Each peer imports its own package, so that a missing one costs only its own row.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

THRESHOLD = 0.5

Field = NDArray[np.float32]


class Timing(NamedTuple):
    seconds: float
    triangles: int
    name: str


def flying_edges(field: Field) -> Timing:
    from vtkmodules.util.numpy_support import numpy_to_vtk
    from vtkmodules.vtkCommonCore import vtkSMPTools, vtkVersion
    from vtkmodules.vtkCommonDataModel import vtkImageData
    from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D

    if not vtkSMPTools.SetBackend("Sequential"):
        sys.exit("VTK cannot be held to one thread")
    image = vtkImageData()
    # Its first axis varies fastest, so it reads the array in place and in order.
    image.SetDimensions(*reversed(field.shape))
    image.GetPointData().SetScalars(numpy_to_vtk(field.ravel()))
    mesher = vtkFlyingEdges3D()
    mesher.SetInputData(image)
    mesher.SetValue(0, THRESHOLD)
    mesher.ComputeNormalsOn()
    mesher.ComputeGradientsOff()
    mesher.ComputeScalarsOff()
    mesher.InterpolateAttributesOff()
    start = time.process_time()
    mesher.Update()
    seconds = time.process_time() - start
    triangles = mesher.GetOutput().GetNumberOfPolys()
    return Timing(seconds, triangles, f"VTK {vtkVersion.GetVTKVersion()} Flying Edges")


def scikit_image(field: Field) -> Timing:
    from skimage import __version__
    from skimage.measure import marching_cubes

    def timed(method: str) -> Timing:
        start = time.process_time()
        mesh = marching_cubes(field, THRESHOLD, method=method, allow_degenerate=True)
        return Timing(time.process_time() - start, len(mesh[1]), f"scikit-image {__version__}")

    return min(timed("lewiner"), timed("lorensen"))


PEERS: dict[str, Callable[[Field], Timing]] = {
    "Flying Edges": flying_edges,
    "scikit-image": scikit_image,
}


def main(peer: str, path: str) -> None:
    field: Field = np.load(path)
    for _ in sys.stdin:
        print(json.dumps(PEERS[peer](field)._asdict()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
