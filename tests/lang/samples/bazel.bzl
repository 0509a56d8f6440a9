LIMIT = 3  # it's small
def tool(name, srcs = []):
    """A "tool"."""
    native.cc_binary(srcs = srcs)

cc_library(
    name = "core",
)
