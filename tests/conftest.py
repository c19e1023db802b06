import os

# As the command does. On Windows' Python, two threads in a shared pool of them can crash.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
