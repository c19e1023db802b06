"""A made-up table with the awkward columns that real ones have."""

import numpy as np
import pandas as pd


def patients_table():
    """Visits are a sum of two columns, and no one at site C has the rare illness."""
    random = np.random.default_rng(0)
    table = pd.DataFrame({"age": random.integers(20, 70, 400), "site": list("ABCA") * 100})
    table["clinic"], table["ward"] = random.integers(0, 8, (2, 400))
    table["visits"] = table.clinic + table.ward
    z = 1 - ((table.age - 55) / 20) ** 2 + (table.site == "B") - table.ward / 8
    table["ill"] = (z + random.logistic(size=400) > 0).astype(int)
    table["rare"] = table.ill * (table.site != "C")
    table["mode"] = np.take(
        ["bike", "bus", "car"], (table.age // 30 + random.integers(0, 2, 400)) % 3
    )
    return table
