"""Maps the comparator classes that XML suites name to filters."""

from .._compare import comparators
from .._model.errors import CannotCompare
from .._model.suite import ReadOptions
from .._model.text import suggestion
from .xml_tree import Element

_CLASSES = {
    "ExactComparator": "exact",
    "ExactLineComparator": "exact_line",
    "SubstringComparator": "substring",
    "TokenComparator": "token",
    "RegexpComparator": "regexp",
    "RegexpAcrossOutputComparator": "regexp_across",
    "ExactComparatorIgnoreWhiteSpace": "ignore_whitespace",
    "ExtactComparatorIgnoreWhiteSpace": "ignore_whitespace",
}


def filter_of(element: Element, options: ReadOptions) -> str:
    full = element.text.strip()
    short = full.rpartition(".")[2]
    name = options.comparators.get(full) or options.comparators.get(short) or _CLASSES.get(short)
    if name is None:
        hint = f"{suggestion(short, _CLASSES)}. Map a class of your own to a filter in smoke_comparators"
        raise element.refuse(f"unknown comparator class '{full}'{hint}")
    name = name.removeprefix(comparators.PREFIX)
    try:
        comparators.resolve(name)
    except CannotCompare as problem:
        raise element.refuse(f"smoke_comparators: {problem}") from None
    return name
