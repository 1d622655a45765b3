"""The commands that the terminal suggests, for message hints and for the next actions."""

from collections.abc import Iterator, Sequence

from engine.kernel.text import join_with_conjunction
from journal import api
from journal.formatting.messages import Hint

GITHUB_SETUP_STEPS = "run `fasti desk`, choose Publish, and paste a key from Neocities or GitHub."
HINT_TEXTS = {
    Hint.ADVANCE_TURN: "Run `fasti next` to go on with it.",
    Hint.BACK_UP_KEYS: "`fasti keys --back-up FOLDER` makes a copy.",
    Hint.CLOSE_TURN: "Run `fasti next` to close it.",
    Hint.CONNECT_GITHUB: f"To have one, {GITHUB_SETUP_STEPS}",
    Hint.MAKE_UP: "`fasti amend --make-up` undoes the edit.",
    Hint.RESUME_SCHEDULE: "`fasti schedule --resume` starts it again.",
    Hint.ROLL_UNSEALED_DICE: "`fasti next` rolls the rest on this computer.",
    Hint.UNLOCK_FOR_MAIL: "To take it after all: `fasti unlock`, and then `fasti mail unresolved`.",
}
COVERED_NEXT_COMMANDS = {
    "open": "Next: `fasti publish`. At the deadline, run `fasti lock`.",
    "waiting": "Next: read the players' results, and run `fasti next` again. `--dice-battles` settles what is left.",
}


def format_next_commands(actions: Sequence[api.NextAction], report: api.AdvanceResult) -> Iterator[str]:
    """Yield lines that suggest the commands to perform `actions`, which remain after the `fasti next` that returned
    `report`, and a warning if the results file has a secret answer.
    """
    kinds = {action.kind for action in actions}
    if "finish" in kinds:
        yield "Next: `fasti publish`, to show the final standings."
    elif "orders" in kinds:
        yield f"Next: `fasti publish`. When the orders are in {report.owed.folder}/orders/, run `fasti lock`."
    elif "lock" in kinds:
        yield f"{'No more' if report.owed.orders_in else 'No'} orders are owed. Next: `fasti lock`."
    else:
        flags = [flag for kind, flag in (("decision", "`--defaults`"), ("battle", "`--dice-battles`")) if kind in kinds]
        yield f"Next: fill in the stubs in {report.results_file}, and run `fasti next` again."
        if flags:
            yield f"If the deadline has passed, add {join_with_conjunction(flags)}."
        if report.secret_in_file:
            yield "A secret answer is in that file: push it only with the others of its round."
