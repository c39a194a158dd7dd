"""The stable code of every kind of fault. docs/errors.md explains each."""

from enum import StrEnum


class Code(StrEnum):
    # Files and YAML
    UNREADABLE_FILE = "unreadable-file"
    MISSING_FILE = "missing-file"
    OUTSIDE_SOURCES = "outside-sources"
    YAML_SYNTAX = "yaml-syntax"
    NEEDS_QUOTES = "needs-quotes"
    SPLIT_BY_COMMA = "split-by-comma"
    CUT_BY_COMMENT = "cut-by-comment"
    TAB_INDENT = "tab-indent"
    REPEATED_KEY = "repeated-key"
    UNKNOWN_KEY = "unknown-key"
    MISSING_KEY = "missing-key"
    CONFLICTING_KEYS = "conflicting-keys"
    WRONG_SHAPE = "wrong-shape"
    LIMIT = "limit"

    # Constants, tables and rules
    BAD_ID = "bad-id"
    REPEATED_ID = "repeated-id"
    UNKNOWN_TYPE = "unknown-type"
    BAD_VALUE = "bad-value"
    ROW_LENGTH = "row-length"
    EMPTY_ROW = "empty-row"
    REPEATED_ROW = "repeated-row"
    UNKNOWN_ROW = "unknown-row"
    BAD_RANGE = "bad-range"
    TABLE_GAP = "table-gap"
    TABLE_OVERLAP = "table-overlap"
    UNREACHABLE_ROW = "unreachable-row"
    OUTCOME_ORDER = "outcome-order"
    IMPOSSIBLE_OUTCOME = "impossible-outcome"
    CYCLE = "cycle"

    # Formulas
    FORMULA_SYNTAX = "formula-syntax"
    BAD_DICE = "bad-dice"
    UNKNOWN_NAME = "unknown-name"
    UNKNOWN_CHOICE = "unknown-choice"
    WRONG_TYPE = "wrong-type"
    BAD_CALL = "bad-call"
    CANNOT_ROLL_HERE = "cannot-roll-here"
    ODDS_IN_RULE = "odds-in-rule"
    FORMULA_FAILED = "formula-failed"
    TOO_COSTLY = "too-costly"

    # Prose and pages
    DEAD_LINK = "dead-link"
    DEAD_ANCHOR = "dead-anchor"
    AMBIGUOUS_LINK = "ambiguous-link"
    LOST_LINK = "lost-link"
    PAGE_PLACEHOLDER = "page-placeholder"
    BAD_EMBED = "bad-embed"
    UNCLOSED_MARK = "unclosed-mark"
    UNSAFE_HTML = "unsafe-html"
    UNSAFE_FILE = "unsafe-file"
    ADDRESS_CLASH = "address-clash"

    # Tests
    EXAMPLE_FAILED = "example-failed"
    ALWAYS_FAILED = "always-failed"
    BAD_ROLLS = "bad-rolls"

    # Projects, sites and releases
    NO_BOOK = "no-book"
    BAD_SETTING = "bad-setting"
    UNUSED_SETTING = "unused-setting"
    TEMPLATE_FAILED = "template-failed"
    MISSING_EXTRA = "missing-extra"
    MISSING_FONT = "missing-font"
    UNPRINTABLE = "unprintable"
    CANNOT_WRITE = "cannot-write"
    LOST_IN_EXPORT = "lost-in-export"
    CANNOT_SERVE = "cannot-serve"
    BAD_VERSION = "bad-version"
    BAD_DATE = "bad-date"
    NO_CHANGE = "no-change"
    BREAKING_RELEASE = "breaking-release"
    LIKELY_RENAME = "likely-rename"
    RELEASE_EXISTS = "release-exists"
    UNKNOWN_RELEASE = "unknown-release"
    RELEASE_EDITED = "release-edited"
    RELEASE_TOO_NEW = "release-too-new"
    INTERNAL = "internal"

    # Import
    HIDDEN_PAGE = "hidden-page"
    WRONG_DIE = "wrong-die"
    FUSED_TABLES = "fused-tables"
