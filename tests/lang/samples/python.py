import os as system

LIMIT = 1_000  # it's a limit


class Store(Base):
    """A "store".

# not a comment
    """

    @cached
    def find(self, key: str, *rest, default=(1, 2)):
        path = rb'\'' + f"{{{key!r:>{LIMIT}}}} {rest[0]:#x}"
        return path
