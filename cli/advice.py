"""The API's advice, with the options and commands that act on it."""

from oprank.records.advice import helps

_FLAGS = {"day_first": "--day-first or --month-first", "reviews": "--review", "fields": "--field"}


def with_flags(message: str, store: str | None = None) -> str:
    named = [_on_the_command_line(name, store) for name in helps(message)]
    return f"{message} See {', '.join(named)}." if named else message


def _on_the_command_line(name: str, store: str | None) -> str:
    if name.endswith("()"):
        command = f"oprank {name.removesuffix('()').replace('_', ' ')}"
        return f"`{command} --store {store}`" if store and name != "demo()" else f"`{command}`"
    argument, _, key = name.partition(".")
    if key:
        return f"--{argument.removesuffix('s')} {key}=NAME"
    return _FLAGS.get(name, f"--{name.replace('_', '-')}")
