#!/usr/bin/env python3
"""Writes the SOFA files in this folder. Needs netCDF4 and numpy (Debian: python3-netcdf4).

The head is a toy. Each response is one impulse, louder for the ear that faces the source, and the delay between the
ears is all in Data.Delay. The right ear is 6 dB deafer than the left.
"""
from pathlib import Path

import netCDF4
import numpy as np

RATE = 48000
AZIMUTH, ELEVATION = (grid.ravel() for grid in np.meshgrid(np.arange(0, 360, 15), np.arange(-60, 61, 30)))
LEFT = np.sin(np.radians(AZIMUTH)) * np.cos(np.radians(ELEVATION))
PLACES = np.stack([AZIMUTH, ELEVATION, np.ones(len(LEFT))], axis=1)
FACING = np.stack([LEFT, -LEFT], axis=1)
RESPONSES = np.zeros((len(LEFT), 2, 8))
RESPONSES[:, :, 2] = (1 + 0.4 * FACING) * [1, 0.5]
DELAYS = RATE * (0.004 - 0.0003 * FACING)


def write(name, responses=RESPONSES, delays=DELAYS, first_ear_y=0.09, rate=RATE, convention="SimpleFreeFieldHRIR"):
    with netCDF4.Dataset(Path(__file__).with_name(name), "w") as file:
        file.setncatts(dict(Conventions="SOFA", Version="1.0", SOFAConventions=convention,
                            SOFAConventionsVersion="1.0", DataType="FIR", RoomType="free field", Title="A toy head",
                            APIName="make.py", APIVersion="1", License="MIT"))
        for dimension, size in dict(I=1, C=3, R=2, E=1, N=responses.shape[2], M=len(responses)).items():
            file.createDimension(dimension, size)

        def add(variable, dimensions, values, **attributes):
            data = file.createVariable(variable, "f8", tuple(dimensions), zlib=True)
            data.setncatts(attributes)
            data[:] = values

        add("ListenerPosition", "IC", [[0, 0, 0]], Type="cartesian")
        add("ListenerView", "IC", [[1, 0, 0]], Type="cartesian")
        add("ListenerUp", "IC", [[0, 0, 1]])
        add("ReceiverPosition", "RCI", [[[0], [first_ear_y], [0]], [[0], [-first_ear_y], [0]]], Type="cartesian")
        add("EmitterPosition", "ECI", [[[0], [0], [0]]], Type="cartesian")
        add("SourcePosition", "MC", np.resize(PLACES, (len(responses), 3)), Type="spherical")
        add("Data.IR", "MRN", responses)
        add("Data.SamplingRate", "I", [rate])
        add("Data.Delay", "MR", delays)


write("toy.sofa")
write("toy_right_first.sofa", RESPONSES[:, ::-1], DELAYS[:, ::-1], first_ear_y=-0.09)
write("toy_nan.sofa", np.where(AZIMUTH[:, None, None] == 30, np.nan, RESPONSES))
write("toy_slow.sofa", rate=48)
write("toy_dense.sofa", np.zeros((200_001, 2, 1)), np.zeros((200_001, 2)))
write("toy_room.sofa", convention="SingleRoomDRIR")
