"""The `castle` command."""

import argparse
import json
import os
import re
import sys
import textwrap
import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, redirect_stderr
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import NoReturn

from .formats.boards import LAYOUTS
from .formats.files import read_file
from .formats.saved_games import read_game
from .formats.text import MAX_BYTES, as_text
from .model.deals import Deal
from .model.errors import CastleError, prefixed, quoted
from .model.game import Game
from .model.variants import HOUSE_RULES, VARIANTS, Variant, as_variant, rules_to_data
from .solver import solve
from .surveys import Survey, players, summary, survey

_PLAYERS = {
    "random": players.random_player,
    "greedy": players.greedy_player,
    "look-ahead": players.look_ahead_player,
}
_GAME_HELP = ", ".join(variant.name.lower().replace(" ", "-") for variant in VARIANTS)
_REFUSED, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and return its exit status."""
    try:
        options = _parser().parse_args(arguments)
        _print(options.run(options))
    except BrokenPipeError:
        # Python flushes standard output again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (CastleError, OSError, MemoryError) as error:
        _complain(str(error) or "Out of memory.")
        return _REFUSED
    except KeyboardInterrupt:
        print("castle: Interrupted.", file=sys.stderr)
        return _INTERRUPTED
    return 0


def _complain(message: str) -> None:
    """Print an error as one line. Advice about Python arguments is reworded as options."""
    message = re.sub(r'layout="(\w+)"', r"--layout \1", message)
    print(
        "castle:",
        *message.replace("give its variant", "give --game and any house rules").split(),
        file=sys.stderr,
    )


def _print(text: str) -> None:
    """Print the text, with letters for the suits on a console that has no suit symbols."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        plain = text.translate(str.maketrans("♣♠♥♦", "CSHD"))
        text = plain.encode(encoding, "replace").decode(encoding)
    print(text, flush=True)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CastleError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="castle", description="Deal, solve and survey Castle solitaire.")
    parser.add_argument("--version", action="version", version=version("castle-widget"))
    commands = parser.add_subparsers(required=True, metavar="{deal,solve,survey}")

    dealing = commands.add_parser("deal", help="print a deal as board text")
    dealing.add_argument("game", metavar="GAME", help=_GAME_HELP)
    dealing.add_argument("deal", metavar="NUMBER", help="a deal number, such as 99 or ms99")
    dealing.set_defaults(run=_deal)

    solving = commands.add_parser("solve", help="print a verdict and a winning line")
    solving.add_argument(
        "file", nargs="?", metavar="FILE", help="a board or a saved game; - is standard input"
    )
    solving.add_argument("--game", help=_GAME_HELP)
    solving.add_argument("--deal", metavar="N", help="solve this deal in place of a file")
    solving.add_argument("--layout", choices=LAYOUTS, help="how the cards of FILE are laid out")
    solving.add_argument("--shortest", action="store_true", help="spend the budget on a short line")
    solving.set_defaults(run=_solve)

    surveying = commands.add_parser("survey", help="say how many deals can be won")
    surveying.add_argument("game", metavar="GAME", help=_GAME_HELP)
    surveying.add_argument("deals", metavar="DEALS", help="a count, or a list such as 1-100,488")
    surveying.add_argument(
        "--from", dest="first", type=int, metavar="N", help="where a count starts"
    )
    surveying.add_argument("--player", choices=_PLAYERS, help="let an example player play too")
    surveying.add_argument("--seed", type=int, help="for the player's random choices")
    surveying.add_argument("--workers", type=int, metavar="N", help="default: one for each core")
    surveying.add_argument("--out", metavar="FILE", help="a CSV file to append to and resume from")
    surveying.set_defaults(run=_survey)

    for command in solving, surveying:
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        budget = command.add_argument_group("budget for each deal (default: 10 seconds, 512 MB)")
        budget.add_argument("--seconds", type=float, metavar="S")
        budget.add_argument("--nodes", type=int, metavar="N")
        budget.add_argument("--memory-mb", type=float, default=512, metavar="MB")
    for command in dealing, solving, surveying:
        rules = command.add_argument_group("house rules")
        rules.add_argument("--take-back", action=argparse.BooleanOptionalAction)
        rules.add_argument("--top-rank", type=int, metavar="N")
        rules.add_argument("--rows", type=int, metavar="N")
        rules.add_argument("--free-cells", type=int, metavar="N")
    return parser


def _with_house_rules(game: Variant | str, options: argparse.Namespace) -> Variant:
    return as_variant(game).replace(**{name: getattr(options, name) for name in HOUSE_RULES})


def _deal(options: argparse.Namespace) -> str:
    return str(Game(_with_house_rules(options.game, options), options.deal).start).rstrip("\n")


def _solve(options: argparse.Namespace) -> str:
    game = _game_to_solve(options)
    analysis = solve(
        game,
        seconds=options.seconds,
        nodes=options.nodes,
        memory_mb=options.memory_mb,
        shortest=options.shortest,
    )
    moves = None if analysis.moves is None else [str(move) for move in analysis.moves]
    if options.json:
        deal = None if game.deal is None else str(game.deal)
        facts = {
            name: getattr(analysis, name) for name in ("optimal", "nodes", "seconds", "reason")
        }
        line = {"deal": deal, "verdict": analysis.verdict.value, "moves": moves}
        return _json(game.variant, line | facts)
    if moves is None:
        return f"{analysis.verdict}\n{analysis.reason}"
    wrapped = textwrap.wrap(" ".join(moves), width=80, break_on_hyphens=False)
    return "\n".join([analysis.verdict, *wrapped])


def _game_to_solve(options: argparse.Namespace) -> Game:
    if options.deal is not None:
        if options.file is not None:
            raise CastleError("Give a FILE or --deal, not both.")
        name = "beleaguered castle" if options.game is None else options.game
        return Game(_with_house_rules(name, options), options.deal)
    variant = None if options.game is None else _with_house_rules(options.game, options)
    data: str | bytes
    if options.file not in (None, "-"):
        source, data = options.file, read_file(options.file)
    elif sys.stdin is None or (options.file is None and sys.stdin.isatty()):
        raise CastleError("Give a FILE, or - for standard input, or --deal N.")
    else:
        source, data = "Standard input", sys.stdin.buffer.read(MAX_BYTES + 1)
    with prefixed(source), warnings.catch_warnings(record=True) as doubts:
        text = as_text(data)
        if variant is None and any(getattr(options, name) is not None for name in HOUSE_RULES):
            variant = _with_house_rules(_variant_in(text, options), options)
        warnings.simplefilter("always")
        game = read_game(text, variant, options.layout)
    for doubt in doubts:
        _complain(f"Warning: {source}: {doubt.message}")
    return game


def _variant_in(text: str, options: argparse.Namespace) -> Variant:
    """The game to which house rules apply, when no --game is given."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return read_game(text, None, options.layout).variant
    except CastleError:
        # A small game, or one with a card in a free cell, is read only under its house rules.
        return VARIANTS[0]


def _survey(options: argparse.Namespace) -> str:
    started = time.monotonic()
    with ExitStack() as stack:
        if not sys.stderr.isatty():
            # A progress bar would fill a log, and bury the one line of an error.
            stack.enter_context(redirect_stderr(stack.enter_context(Path(os.devnull).open("w"))))
        result = survey(
            _with_house_rules(options.game, options),
            _deals(options.deals, options.first),
            seconds=options.seconds,
            nodes=options.nodes,
            memory_mb=options.memory_mb,
            player=_PLAYERS.get(options.player),
            seed=options.seed,
            workers=options.workers,
            out=options.out,
        )
    if options.json:
        names = ["winnable", "unwinnable", "unknown", "interval", "seconds"]
        names += ["player", "won", "won_interval"] if result.player else []
        facts = {"deals": len(result.records)} | {name: getattr(result, name) for name in names}
        outcomes = {"outcomes": summary.outcome_counts(result)} if result.player else {}
        return _json(result.variant, facts | outcomes | _means(result))
    lines = _survey_lines(result) | {
        "This run": f"{time.monotonic() - started:,.1f} s on the clock"
    }
    return "\n".join(f"{name:<14}{text}" for name, text in lines.items())


def _means(result: Survey) -> dict[str, float | None]:
    """A player's average `home` and `tried`, over the records that have them."""
    if not result.player:
        return {}
    counts = summary.counted_plays(result)
    home, tried = map(fmean, zip(*counts, strict=True)) if counts else (None, None)
    return {"mean_home": home, "mean_tried": tried}


def _deals(text: str, first: int | None) -> Iterable[Deal]:
    if re.fullmatch("[0-9]{1,20}", text):
        first = 1 if first is None else first
        return range(first, first + int(text))
    if first is not None:
        raise CastleError(f"--from goes with a count of deals, not with {quoted(text)}.")
    if re.fullmatch("[0-9]{1,3}(,[0-9]{3})+", text) and ",0" in text:
        raise CastleError(f"{quoted(text)} would be a list of deals. Write a count with no commas.")
    parts: list[Iterable[Deal]] = []
    for part in text.split(","):
        if match := re.fullmatch(" *([0-9]{1,20})-([0-9]{1,20}) *", part):
            if int(match[1]) > int(match[2]):
                raise CastleError(f"The range {part} runs backwards.")
            parts.append(range(int(match[1]), int(match[2]) + 1))
        else:
            parts.append([part])
    return parts[0] if len(parts) == 1 else chain(*parts)


def _survey_lines(result: Survey) -> dict[str, str]:
    records = result.records
    unknown = [str(record.deal) for record in records if record.verdict == "unknown"]
    listed = f" ({', '.join(unknown[:10])}{', ...' * (len(unknown) > 10)})" if unknown else ""
    lines = {
        "Game": str(result.variant),
        "Deals": f"{len(records):,} (first {records[0].deal}, last {records[-1].deal})",
        "Winnable": f"{result.winnable:,}",
        "Unwinnable": f"{result.unwinnable:,}",
        "Unknown": f"{result.unknown:,}{listed}",
        "Share": f"{summary.share_in_words(result)} winnable",
        "95% interval": summary.interval_in_words(result.interval),
    }
    if lengths := summary.line_lengths(result):
        lines["Lines"] = summary.lengths_in_words(lengths)
    if result.won_interval:
        outcomes = summary.outcome_counts(result).items()
        lines["Player"] = f"{result.player} {summary.wins_in_words(result)}"
        lines["Its interval"] = summary.interval_in_words(result.won_interval)
        lines["Its outcomes"] = ", ".join(f"{count:,} {name}" for name, count in outcomes)
        if summary.counted_plays(result):
            lines["Its average"] = summary.progress_in_words(result)
    return lines | {"CPU time": summary.cost_in_words(result)}


def _json(variant: Variant, facts: Mapping[str, object]) -> str:
    return json.dumps({"version": 1, "rules": rules_to_data(variant), **facts})
