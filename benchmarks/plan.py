"""The campaigns that one round of the benchmark uses."""

from typing import NamedTuple

from benchmarks.campaigns import ROMAN_TURNS_PER_YEAR, Campaign, Game
from benchmarks.workspace import Workspace

CLUB_RULE_OPTIONS = ("--rules", "club", "--preset", "banners")
HIDDEN_RULE_OPTIONS = ("--rules", "club", "--preset", "double-blind")
EXAMPLE_CHECK = "`check`, the example in `turns/`"
_SPARE_TURN_COUNT = 3
"""The number of extra turns to simulate, so that a campaign does not end during the two turns that the benchmark plays.
"""


class Sizes(NamedTuple):
    """The sizes of the benchmark's inputs. Each pair holds the small and the large size."""

    roman_turns: tuple[int, int]
    club_turn_count: int
    club_players: tuple[int, int]
    mail_counts: tuple[int, int]
    game_count: int


FULL_SIZES = Sizes((35, 350), 15, (2, 20), (6, 60), game_count=100)
TINY_SIZES = Sizes((3, 4), 1, (2, 3), (2, 4), game_count=2)


class Plan:
    def __init__(self, workspace: Workspace, sizes: Sizes) -> None:
        self.workspace, self.sizes = workspace, sizes
        roman_game = Game("Roman", 6, (sizes.roman_turns[1] + _SPARE_TURN_COUNT) // ROMAN_TURNS_PER_YEAR + 1)
        self.short_roman, self.long_roman = (Campaign(workspace, roman_game, count) for count in sizes.roman_turns)
        club_length = sizes.club_turn_count + _SPARE_TURN_COUNT
        self.small_club, self.large_club = (
            Campaign(workspace, Game("Club", player_count, club_length, CLUB_RULE_OPTIONS), sizes.club_turn_count)
            for player_count in sizes.club_players
        )
        hidden_game = Game("Double-blind", sizes.club_players[1], club_length, HIDDEN_RULE_OPTIONS)
        self.large_hidden = Campaign(workspace, hidden_game, sizes.club_turn_count)
        self.mail_counts = {
            Campaign(workspace, roman_game, turn_count): mail_count
            for turn_count, mail_count in enumerate(sizes.mail_counts, start=1)
        }
        self.compared_campaigns = self.short_roman, self.long_roman, self.small_club, self.large_club
        self.all_campaigns = *self.compared_campaigns, self.large_hidden, *self.mail_counts
        self.games_row = f"`simulate --games {sizes.game_count}`, four club players"
