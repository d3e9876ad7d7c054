"""Users' changes to the features. They are kept apart from the reviews, so they outlive reloads."""

from collections.abc import Callable, Sequence

from oprank.graph import derived
from oprank.graph.reviews import begin_change
from oprank.records.domain import Edit
from oprank.records.errors import InputError
from oprank.records.links import Hyponym
from oprank.records.names import OVERALL, term_of
from oprank.session import Session

_LONGEST_NAME = 100


class Thesaurus(Session):
    def feature_merge(self, *names: str, into: str, domain: str | None = None) -> None:
        """Make features part of another, which may be `overall`. Their names still find it."""
        domain = self._scope(domain).domain.name
        target = self._feature(domain, into)
        merges = [Edit("merge", self._editable(domain, name), target) for name in names]
        if not merges or any(merge.name == target for merge in merges):
            raise InputError(f"Name one or more features other than {target!r} to merge into it.")
        self._edit(domain, lambda edits: edits + merges)

    def feature_rename(self, name: str, new_name: str, *, domain: str | None = None) -> None:
        """Give a feature another name. The old one still finds it."""
        domain = self._scope(domain).domain.name
        feature, new_name = self._editable(domain, name), _checked(new_name)
        holder = self._meaning(domain, new_name)
        if holder not in (None, feature):
            raise InputError(f"{new_name!r} already names {holder!r}. To join them, use merge.")
        self._edit(domain, lambda edits: [*edits, Edit("rename", feature, new_name)])

    def feature_hide(self, *names: str, domain: str | None = None) -> None:
        """Leave features out of the lists. Their opinions can still be queried and exported."""
        domain = self._scope(domain).domain.name
        hides = [Edit("hide", self._editable(domain, name)) for name in names]
        self._edit(domain, lambda edits: edits + hides)

    def feature_restore(self, *names: str, domain: str | None = None) -> None:
        """Undo the merging, renaming and hiding of features.

        A name that you did not change, and that oprank merged or counts as `overall`, becomes a
        feature of its own.
        """
        domain = self._scope(domain).domain.name
        features = {name: self._feature(domain, name) for name in names}

        def restore(edits: list[Edit]) -> list[Edit]:
            for name, feature in features.items():
                undone = self._edits_to_undo(domain, edits, name, feature)
                edits = [edit for edit in edits if edit not in undone]
                if not undone and term_of(name) != OVERALL:
                    edits.append(Edit("keep", _checked(name).lower()))
            return edits

        self._edit(domain, restore)

    def _edits_to_undo(self, domain: str, edits: list[Edit], name: str, feature: str) -> list[Edit]:
        """Those of this very name if there are any, else those of the feature that it finds."""
        edits = [edit for edit in edits if edit.kind != "hyponym"]
        own = [edit for edit in edits if term_of(edit.name) == term_of(name)]
        if own or term_of(name) != term_of(feature):
            return own
        return [
            edit
            for edit in edits
            if edit.kind != "keep" and self._meaning(domain, edit.name) == feature
        ]

    def _load_thesaurus(self, hyponyms: Sequence[Hyponym], domain: str | None) -> None:
        added = [
            Edit("hyponym", _checked(link.hyponym).lower(), _checked(link.feature).lower())
            for link in hyponyms
        ]
        self._edit(self._scope(domain).domain.name, lambda edits: edits + added)

    def _edit(self, domain: str, change: Callable[[list[Edit]], list[Edit]]) -> None:
        from oprank.settling import settle

        with self._writing() as database:
            was_settled = self._scope(domain, warn=False).domain.settled
            edits = change(derived.read_edits(database, domain))
            begin_change(database, domain)
            derived.write_edits(database, domain, edits)
            settle(database, domain, self._reporter, rules=not was_settled)

    def _editable(self, domain: str, name: str) -> str:
        feature = self._feature(domain, name)
        if feature == OVERALL:
            raise InputError(f"{name!r} is the product as a whole, which cannot be changed.")
        return feature


def _checked(name: str) -> str:
    if not term_of(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"A feature's name must be a few words, not {name[:_LONGEST_NAME]!r}.")
    return " ".join(name.split())
