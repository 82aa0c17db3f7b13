"""Runs for the report's tests, written out so that no learner decides what is in them."""

from dataclasses import replace
from pathlib import Path

from pylearner import Domain, Policy, Problem, Run
from pylearner.runs import EpisodeRecord, Event, Repair, SizeResult

ORCHARD = Path(__file__).parents[1] / "examples" / "pddl" / "orchard"
SCRIPT = "'<script>'"
ON = """% Clear both blocks, then move.
achieve(on(A, B), move(A, B)) :- clear(A), clear(B).
achieve(on(A, _), Action) :- achieve(clear(A), Action).
achieve(on(_, B), Action) :- achieve(clear(B), Action).

achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).
"""
CARRY = """achieve(lying(B, Place), 'set-down'(_, B, Place)).
achieve(lying(B, Place), Action) :- carrying(P, B), achieve(standing(P, Place), Action).
achieve(lying(B, _), Action) :- 'empty-handed'(P), achieve(carrying(P, B), Action).
achieve(carrying(P, B), lift(P, B, _)).
achieve(carrying(P, B), Action) :- lying(B, Place), achieve(standing(P, Place), Action).
achieve(standing(P, To), walk(P, From, Next)) :- standing(P, From), toward(path, From, To, Next).
"""
COVERED = "achieve(clear(_), moveFloor(X)) :- clear(X)."

PULL_OUT = "achieve(in(me, left), switchLeft) :- in(me, right)."
NOBODY_BEHIND = "achieve(in(me, left), switchLeft) :- in(me, right), \\+ (in(X, left), behind(X, me))."
NOBODY_FASTER = (
    "achieve(in(me, left), switchLeft) :- in(me, right), in(X, left), behind(X, me),\n"
    "    \\+ (in(Y, left), behind(Y, me), faster(Y, me))."
)
SIGNALLED = tuple(rule.removesuffix(".") + ", signalling." for rule in (NOBODY_BEHIND, NOBODY_FASTER))
PULL_IN = "achieve(in(me, right), switchRight)."
ORDER = "before(ahead(A, _), in(A, _))."
OVERTAKE = [
    *SIGNALLED,
    PULL_IN,
    "achieve(ahead(me, A), pass(A)).",
    "achieve(ahead(me, _), Action) :- achieve(in(me, left), Action).",
    "achieve(in(me, left), letPass(_)).",
    "achieve(in(me, left), signal).",
    ORDER,
]

LADDER = """\
action(climb, [rung(N), M is N + 1], [outcome(0.6, [rung(M), when([wet], muddy)], [rung(N)])]).
cost(climb, 2.5).
generate_problem(top, Size, [rung(0), wet], [rung(Size)]).
"""


def made_up_run(policy, example, **changes):
    log = tuple(
        EpisodeRecord(number, purpose, "on/2", "p1", number % 7, "solved" if number % 4 else "stuck")
        for number, purpose in enumerate(["demonstration", *["race", "race", "check"] * 10], 1)
    )
    run = Run(policy, 0, None, 1.25, 12, "settled", (), log, (), (), policy.domain.problem(example))
    return replace(run, **changes)


def blocks_run():
    facts = f"block(a) block(b) block({SCRIPT}) on({SCRIPT},a) onFloor(a) onFloor(b) clear(b) clear({SCRIPT})"
    history = (
        Event(1, "cover", COVERED),
        Event(1, "pregoal", f"clear(A): [on({SCRIPT}, A)]"),
        Event(2, "mutate", "achieve(clear(_), moveFloor(X)) :- highest(X).", COVERED, "lost a race"),
        Event(2, "mutate", "achieve(clear(G), moveFloor(B)) :-\n    above(B, G), clear(B).", COVERED),
        Event(9, "select", "achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).", fate="kept"),
    )
    return made_up_run(
        Policy.from_text("blocks", ON),
        Problem(facts.split(), ["on(a, b)"]),
        goal="onAB",
        history=history,
        evaluation=(SizeResult(5, 20, 20, 2.5), SizeResult(30, 20, 19, 6.25), SizeResult(300, 5, 5, 21.0)),
    )


def orchard_run():
    return made_up_run(Policy.from_text(ORCHARD / "domain.pddl", CARRY), ORCHARD / "training" / "p03.pddl")


def driving_run(domain="driving", *, old=False):
    """An `old` run has no digest of its policy, and its repairs do not list the rules that they kept."""
    traffic = ["in(me,right)", "bus(bus)", "in(bus,right)", "ahead(bus,me)", "faster(car2,me)"]
    traffic += [fact for car in ("car1", "car2") for fact in (f"car({car})", f"in({car},left)", f"behind({car},me)")]
    repairs = (
        Repair(2, ("in(me, right)",), "switchLeft", "no_cutting_off", PULL_OUT, (NOBODY_BEHIND, NOBODY_FASTER)),
        Repair(5, ("in(me, right)",), "switchLeft", "signal_first", f"{NOBODY_BEHIND}\n{NOBODY_FASTER}", SIGNALLED),
        Repair(9, ("in(me, left)",), "switchRight", "undone goal", PULL_IN, (ORDER,) if old else (PULL_IN, ORDER)),
    )
    return made_up_run(
        Policy.from_text(domain, "\n".join(OVERTAKE)),
        Problem(traffic, ["ahead(me, bus)", "in(me, right)"]),
        history=(Event(1, "module", PULL_OUT),),
        repairs=repairs,
        edited=None if old else False,
    )


def ladder_run(**changes):
    policy = Policy.from_text(Domain.from_text(LADDER, "ladder.pl"), "achieve(rung(_), climb).")
    return made_up_run(policy, policy.domain.generate("top", 6), goal="top", **changes)
