"""`--where`, `--rating`, `--since` and `--until`, for every command that counts or lists."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

type Filters = dict[str, Any]

_DATES = "2024-03-31, 2024-03, 2024, yesterday or monday"
_OPTIONS = {
    "where": Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=VALUE", help="Only such reviews; also !=, <, <=, > and >=."),
    ],
    "rating": Annotated[
        str | None, typer.Option(metavar="STARS", help="Only these: 1, 1-2, or up or down.")
    ],
    "since": Annotated[str | None, typer.Option(metavar="DATE", help=f"From then on: {_DATES}.")],
    "until": Annotated[str | None, typer.Option(metavar="DATE", help="Up to then, inclusive.")],
}


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Puts those options in the place of the command's `filters`, which gets the ones given."""
    signature, parameters = inspect.signature(command), []
    for one in signature.parameters.values():
        if one.name == "filters":
            parameters += [
                one.replace(name=name, annotation=option, default=None)
                for name, option in _OPTIONS.items()
            ]
        else:
            parameters.append(one)

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: value for name in _OPTIONS if (value := arguments.pop(name))}
        command(**arguments, filters=given)

    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    return run
