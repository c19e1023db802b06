"""Teach logistic regression at a projector."""

__all__ = ["show"]


def show(X: object, y: object) -> None:
    """Open the window on the inputs X, (m,) or (m, columns), and the labels y, (m,).

    Every column is an input, and one of text is a category. Takes arrays, lists and pandas objects.
    It returns when the window is closed or, where a Qt event loop is running already (as after
    IPython's `%gui qt`), at once. Bad input raises ValueError.
    """
    # Imported here so that `lrviz fit` never loads Qt.
    from lrviz.files import tables
    from lrviz.files.opening import Opened
    from lrviz.files.source import Columns, Source
    from lrviz.ui import preflight

    table = tables.from_arrays(X, y)
    source = Source.of(table, given=Columns(x=table.names[:-1]))
    source.setup.checked()
    opened = Opened.asking(source) if source.doubt else Opened.from_table(source)
    preflight.check_display()
    from lrviz.ui.app import prepare, run

    prepare()
    run(opened)
