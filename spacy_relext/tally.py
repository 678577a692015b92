from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    """What a command read and kept, and what it dropped, by reason."""

    counts: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    first_dropped: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def count(self, what: str, number: int = 1) -> None:
        self.counts[what] += number

    def drop(self, reason: str, where: str) -> None:
        self.dropped[reason] += 1
        self.first_dropped.setdefault(reason, where)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
