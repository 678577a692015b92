from collections import Counter

import pytest

from spacy_relext import RelextError
from spacy_relext.distant.splitting import assign_parts


def documents(n_related, n_unrelated=0):
    return [(b"%d" % i, int(i < n_related)) for i in range(n_related + n_unrelated)]


def test_shares_and_seed():
    parts = assign_parts(documents(50, 50), dev=0.1, test=0.2, seed=0)
    assert Counter(parts) == {"train": 70, "dev": 10, "test": 20}
    assert parts == assign_parts(documents(50, 50), dev=0.1, test=0.2, seed=0)
    assert parts != assign_parts(documents(50, 50), dev=0.1, test=0.2, seed=1)


def test_copies_of_a_text_stay_together():
    parts = assign_parts(documents(30) * 2, dev=0.3, test=0.3, seed=0)
    assert parts[:30] == parts[30:]


@pytest.mark.parametrize(("dev", "test"), [(0.1, 0.1), (0.9, 0.05), (0.05, 0.9)])
def test_every_part_gets_a_relation(dev, test):
    parts = assign_parts(documents(3, 40), dev=dev, test=test, seed=0)
    assert sorted(parts[:3]) == ["dev", "test", "train"]


def test_too_few_and_bad_shares():
    with pytest.raises(RelextError, match=r"Too few examples.* 2 relations in 2"):
        assign_parts(documents(2, 40), dev=0.1, test=0.1, seed=0)
    with pytest.raises(RelextError, match="less than 1"):
        assign_parts(documents(9), dev=10, test=10, seed=0)
