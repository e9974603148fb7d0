"""Has NumPy write the files beside this one, which the tests of field files read."""

import os

import numpy as np

os.chdir(os.path.dirname(os.path.abspath(__file__)))
counts = np.arange(2 * 3 * 19).reshape(2, 3, 19)
ramp = counts / 255

np.save("float32.npy", ramp.astype("<f4"))
np.save("float32-big-endian.npy", ramp.astype(">f4"))
np.save("float64-fortran.npy", np.asfortranarray(ramp.astype("<f8")))
np.save("float64-big-endian.npy", ramp.astype(">f8"))
np.save("uint8.npy", counts.astype("u1"))
np.save("bool.npy", counts % 5 == 0)
with open("version-3.npy", "wb") as file:
    np.lib.format.write_array(file, counts.astype("u1"), version=(3, 0))


def with_value(value, order="C"):
    field = np.zeros((2, 2, 3), order=order)
    field[1, 0, 2] = value
    return field


np.save("nan-fortran.npy", with_value(np.nan, "F"))
np.save("infinity.npy", with_value(-np.inf))
np.save("two-axes.npy", np.zeros((2, 2), "f4"))
np.save("empty-axis.npy", np.zeros((2, 0, 2), "f4"))
np.save("int64.npy", np.zeros((1, 1, 1), "i8"))
np.save("float16.npy", np.zeros((1, 1, 1), "f2"))
np.save("object.npy", np.zeros((1, 1, 1), object))
np.save("record.npy", np.zeros((1, 1, 1), [("rock", "f4")]))
np.savez("archive.npz", np.zeros((1, 1, 1)))
