"""Validation of a pull request against the roster and position of its base branch."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.kernel.order_validation import describe_orders, list_order_warnings
from engine.kernel.problems import Problem, Refused, sort_problems
from engine.kernel.text import join_with_conjunction, quote_value, slugify
from journal.github.repository import Blob, Repository, Tree, diff_trees
from journal.loader import open_campaign
from journal.seals import armor, lifecycle
from journal.seals.decryption import compute_receipts
from journal.storage.campaign import Campaign
from journal.storage.layout import OUTSIDE_CAMPAIGN_MESSAGE, TURNS_DIRECTORY_NAME, find_path, read_record
from journal.storage.record_files import COMMITMENTS_FILE, SALTS_FILE
from journal.storage.results_file import get_turn_directory

_ORDERS_PATH_PATTERN = re.compile(
    rf"({TURNS_DIRECTORY_NAME}/([0-9]{{1,9}})[^/]*)/orders/([^/]+)\.(ya?ml|age)", re.IGNORECASE
)
_HIDDEN_CAMPAIGN_MESSAGE = (
    "This campaign is hidden, and takes no pull requests, since anybody can read one. Close this request, and send "
    "your orders to the umpire from your personal link. Whatever you wrote here may have been seen."
)
_PORTABLE_PATH_PATTERN = re.compile(r"[\w\u0300-\u036f /'.-]+")


@dataclass
class Review:
    """The result of validating a pull request. Problem paths are relative to the repository root."""

    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    orders: dict[str, list[str]] = field(default_factory=dict)
    """Each player's orders in English, or the receipt of their seal, keyed by a heading."""
    remark: str = ""


def review_pull_request(campaign_directory: Path, base: str, head: str, author: str) -> Review:
    """Return the review of the changes that the GitHub login `author` proposes in the ref `head` against the ref
    `base`, for the campaign in `campaign_directory`.

    Raise `BadArgument` if a ref does not exist, and `Trouble` if there is no git repository or the refs cannot be
    compared or merged.
    """
    with closing(Repository(campaign_directory)) as repository, TemporaryDirectory() as temporary_directory:
        base, head = repository.resolve_commit(base, "--base"), repository.resolve_commit(head, "--head")
        request = _PullRequestReviewer(repository, base, head, Path(temporary_directory))
        try:
            return request.review_changes(author)
        except Refused as error:
            return Review(request.prefix_problem_paths(error.problems))


class _PullRequestReviewer:
    def __init__(self, repository: Repository, base: str, head: str, temporary_directory: Path) -> None:
        self.repository, self.commits, self.temporary_directory = repository, (base, head), temporary_directory
        self.base_tree, self.merge_base_tree = (
            repository.read_tree(base),
            repository.read_tree(repository.find_merge_base(base, head)),
        )
        self.changes = diff_trees(self.merge_base_tree, repository.read_tree(head))

    def review_changes(self, author: str) -> Review:
        if not self.changes:
            return Review(remark="This request changes nothing.")
        prefix = self.repository.prefix
        if prefix + COMMITMENTS_FILE in self.base_tree and prefix + SALTS_FILE not in self.base_tree:
            return self._build_hidden_campaign_review()
        campaign_directory = self.repository.export_tree(self.base_tree, self.temporary_directory / "base")
        if is_same_login(_read_umpire_login(campaign_directory), author):
            merged_campaign = self._load_campaign(self.repository.compute_merged_tree(*self.commits))
            result = Review(
                self.prefix_problem_paths(merged_campaign.replay.problems), remark="The umpire may change anything."
            )
            return self._add_order_summaries(merged_campaign, result)
        base_campaign = open_campaign(campaign_directory)
        if base_campaign.replay.is_hidden and base_campaign.replay.current:
            return self._build_hidden_campaign_review()
        if base_campaign.replay.blocking_problems:
            notice = "The base branch has problems of its own. The umpire must mend them first."
            return Review(self.prefix_problem_paths(base_campaign.replay.blocking_problems), remark=notice)
        if forbidden_changes := list(self._find_forbidden_changes(base_campaign, author)):
            return Review(forbidden_changes)
        merged_campaign = self._load_campaign(
            {path: blob for path, blob in {**self.base_tree, **self.changes}.items() if blob}
        )
        base_problems = self.prefix_problem_paths(base_campaign.replay.problems)
        new_problems = [
            problem
            for problem in self.prefix_problem_paths(merged_campaign.replay.problems)
            if problem.file in self.changes or problem not in base_problems
        ]
        return self._add_order_summaries(merged_campaign, Review(new_problems))

    def prefix_problem_paths(self, problems: Iterable[Problem]) -> list[Problem]:
        return [replace(problem, file=self.repository.prefix + problem.file) for problem in problems]

    def _build_hidden_campaign_review(self) -> Review:
        return Review([Problem(path, 1, 1, "hidden", _HIDDEN_CAMPAIGN_MESSAGE) for path in self.changes])

    def _load_campaign(self, tree: Tree) -> Campaign:
        if links := self.repository.find_broken_links(tree):
            raise Refused([Problem(link, 1, 1, "limit", OUTSIDE_CAMPAIGN_MESSAGE) for link in links])
        return open_campaign(self.repository.export_tree(tree, self.temporary_directory / "merged"))

    def _find_forbidden_changes(self, campaign: Campaign, author: str) -> Iterator[Problem]:
        for path, blob in self.changes.items():
            relative_path = path.removeprefix(self.repository.prefix) if path.startswith(self.repository.prefix) else ""
            if error := _validate_change(campaign, author, relative_path, blob):
                yield Problem(path, 1, 1, *error)

    def _add_order_summaries(self, campaign: Campaign, result: Review) -> Review:
        replay, turn = campaign.replay, campaign.replay.current
        if not turn or turn.state != "open":
            return result
        names, prefix = replay.position.names, self.repository.prefix
        for player, order_sheet in turn.order_sheets.items():
            if (
                prefix + order_sheet.location.document.file in self.changes
                and not order_sheet.problems
                and not turn.record.seal
            ):
                heading = f"Orders from {names.get_display_name(player)} for turn {turn.number}"
                result.orders[heading] = describe_orders(replay.rules, replay.position, player, order_sheet.orders)
                result.warnings += self.prefix_problem_paths(
                    list_order_warnings(replay.rules, replay.position, player, order_sheet)
                )
        for player, receipt in compute_receipts(campaign, turn).items():
            if (file := prefix + turn.record.seals[player]) not in self.changes:
                continue
            if error := self._validate_seal(file, receipt):
                result.problems = sort_problems([*result.problems, Problem(file, 1, 1, "seal", error)])
            else:
                result.orders[f"Sealed orders from {names.get_display_name(player)} for turn {turn.number}"] = [
                    f"Receipt: {receipt}"
                ]
            if turn.record.seal and self._has_changed_in_base(prefix + turn.record.seal.file):
                message = "The turn has had a new key since this branch began. If you used the old one, seal again."
                result.warnings.append(Problem(file, 1, 1, "seal", message))
        return result

    def _validate_seal(self, file: str, receipt: str) -> str | None:
        """Return an error message if `receipt` shows that the seal in `file` is damaged, or if it is a copy of another
        file in the base branch. Otherwise return None. No private key is needed.
        """
        if receipt == armor.DAMAGED_RECEIPT:
            return "This is not one whole sealed block of under 1 MB. Copy it again, from its BEGIN to its END line."
        blob = self.changes[file]
        duplicate_path = next(
            (
                path
                for path, base_blob in self.base_tree.items()
                if blob and base_blob.object_id == blob.object_id and path != file
            ),
            None,
        )
        return (
            duplicate_path
            and f"This is a copy of {duplicate_path}, and would be void. A seal serves one player for one turn."
        )

    def _has_changed_in_base(self, path: str) -> bool:
        return path in self.merge_base_tree and self.merge_base_tree[path] != self.base_tree.get(path)


def _read_umpire_login(campaign_directory: Path) -> str | None:
    """Return the umpire's GitHub login from campaign.yaml in `campaign_directory`, or None if it has none. The file is
    not validated, so that the umpire can fix an invalid one.
    """
    data = read_record(campaign_directory).campaign.data
    umpire = data.get("umpire") if isinstance(data, dict) else None
    login = umpire.get("github") if isinstance(umpire, dict) else None
    return login if isinstance(login, str) else None


def is_same_login(configured_login: str | None, author: str) -> bool:
    return bool(configured_login and configured_login.strip().lstrip("@").lower() == author.strip().lstrip("@").lower())


def _validate_change(campaign: Campaign, author: str, path: str, blob: Blob | None) -> tuple[str, str] | None:
    """Return a rule id and an error message if `author` may not change `path` in `campaign` to `blob`, which is None
    for a deletion. Otherwise return None.
    """
    replay, turn = campaign.replay, campaign.replay.current
    turn_number = len(replay.complete_turns) + 1
    author_players = [
        player
        for player, entry in replay.campaign.players.items()
        if is_same_login(entry.get_person_for_turn(turn_number).github, author)
    ]
    if not author_players:
        remedy = "Ask the umpire to add it to campaign.yaml, as `github` under your entry or `umpire`."
        return "not-yours", f"The login {quote_value(author)} is not a player's or the umpire's. {remedy}"
    if not turn or turn.state != "open":
        state = (
            f"Turn {turn_number} is locked. Decisions go to the umpire by mail." if turn else "The campaign is over."
        )
        return "turn-order", f"No turn is open for orders. {state}"
    turn_directory, suffix = (
        get_turn_directory(campaign.directory, turn),
        "age" if replay.campaign.sealed or turn.record.seal else "yaml",
    )
    expected_paths = join_with_conjunction(
        (f"{turn_directory}/orders/{player}.{suffix}" for player in author_players), "or"
    )
    if not (path_match := _ORDERS_PATH_PATTERN.fullmatch(path)) or slugify(path_match[3]) not in author_players:
        return "not-yours", f"A player's request may change only their own orders for the open turn: {expected_paths}."
    if int(path_match[2]) != turn_number or (turn.record.directory and path_match[1] != turn_directory):
        state = "is closed" if 0 < int(path_match[2]) < turn_number else "is not the open turn's folder"
        return "turn-order", f"{path_match[1]} {state}. Orders for turn {turn_number} go in {expected_paths}."
    if blob and (
        not _PORTABLE_PATH_PATTERN.fullmatch(path)
        or not path.startswith(_get_orders_directory(campaign, turn_directory, path_match[1]))
    ):
        return (
            "schema",
            f"Not every computer could hold a file of this name beside the others. Call it {expected_paths}.",
        )
    if blob and not blob.is_file:
        return "limit", "This is a link, and orders must be an ordinary file."
    return (
        _validate_sealing(campaign, path_match[4].lower() == "age", expected_paths)
        if blob and suffix == "age"
        else None
    )


def _get_orders_directory(campaign: Campaign, turn_directory: str, requested_directory: str) -> str:
    """Return the path, with a trailing slash, of the orders directory in the turn directory `requested_directory`,
    spelled as in the base branch's `campaign`.

    `turn_directory` supplies the first path component. The default name is `orders`, which git omits while it is empty.
    """
    turn_path = f"{turn_directory.partition('/')[0]}/{requested_directory.partition('/')[2]}"
    existing_directory = find_path(campaign.directory / turn_path, "orders")
    return f"{turn_path}/{existing_directory.name if existing_directory else 'orders'}/"


def _validate_sealing(campaign: Campaign, is_sealed: bool, expected_paths: str) -> tuple[str, str] | None:
    if not is_sealed:
        remedy = f"Close this request, seal your orders with the order form or `fasti seal`, and send {expected_paths}."
        return "seal", f"This campaign is sealed, and anyone can read these orders. {remedy}"
    if not lifecycle.get_open_target(campaign):
        return "seal", "This turn has no key to seal to at present. Wait for the umpire's next push."
    return None
