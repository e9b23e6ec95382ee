"""Start Lambda's runtime client on a clock that the bench can move forward, to skip players' thinking."""

import mmap
import os
import runpy
import struct
import time

if __name__ == "__main__":
    with open(os.environ["SKIPPED_TIME_FILE"], "rb") as file:
        skipped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    real_time = time.time
    time.time = lambda: real_time() + struct.unpack_from("d", skipped)[0]
    runpy.run_module("awslambdaric", run_name="__main__")
