"""Notices that a build would only write what is already there."""

from dataclasses import astuple
from pathlib import Path

from ..cache import Cache, key_of, state_of
from ..site.theme import TEMPLATES
from ..verify import Proof
from .driver import Project

_NAME = "last build"


class LastBuild:
    def __init__(self, project: Project, cache: Cache, order: object, outputs: list[Path]) -> None:
        self._run, self._cache, self._outputs = project.run, cache, outputs
        # Taken before anything is read, so that an edit during the build is seen by the next.
        sources = state_of([project.sources.root, project.root / TEMPLATES])
        self._inputs = key_of(order, sources, project.settings.values, project.settings.files)

    def stands(self) -> bool:
        """If so, its tests count for this run."""
        last = self._cache.get(_NAME)
        if (
            not last
            or list(self._run.report)
            or last["key"] != key_of(self._inputs, state_of(self._outputs))
        ):
            return False
        self._run.passed, self._run.proofs = (
            last["passed"],
            [Proof(*each) for each in last["proofs"]],
        )
        return True

    def remember(self) -> None:
        """A build with warnings is not remembered, so that the next one shows them too."""
        if not list(self._run.report):
            key, proofs = (
                key_of(self._inputs, state_of(self._outputs)),
                list(map(astuple, self._run.proofs)),
            )
            self._cache.put(_NAME, {"key": key, "passed": self._run.passed, "proofs": proofs})
