import gc
import os

# As the command does. On Windows' Python, two threads in a shared pool of them can crash.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # where the offscreen platform does not look for the system's fonts
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))


def pytest_collection_finish():
    gc.freeze()  # each window ends with a full collection, which need not look through the imports
