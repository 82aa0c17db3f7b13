"""A scrambled Prolog domain is the same task under other names."""

import re

from benchmarks.scramble import scramble_prolog
from pylearner import Domain, Policy

DOMAIN = """
action(light(Lamp), [dark(Lamp), fuel(Fuel), Fuel > 0, Left is Fuel - 1],
       [lit(Lamp), fuel(Left)], [dark(Lamp), fuel(Fuel)]).
unlit(Lamp, dark(Lamp)).
generate_problem(all, Size, [fuel(Size)|Dark], Goals) :-
    findall(Lamp, ( between(1, Size, Number), atom_concat(lamp, Number, Lamp) ), Lamps),
    maplist(unlit, Lamps, Dark),
    findall(lit(Lamp), member(Lamp, Lamps), Goals).
"""


def test_a_generator_still_gives_problems_that_the_renamed_policy_solves():
    text = scramble_prolog(DOMAIN, 3)
    assert not re.search("light|dark|fuel|lit|lamp", text)
    domain = Domain.from_text(text)
    light, lit = re.findall(r"\bn\w+", scramble_prolog("light(lit).", 3))
    problem = domain.generate("all", 12)
    assert len(Policy.from_text(domain, f"achieve({lit}(L), {light}(L)).").solve(problem)) == 12
    numbers = [int(goal[len(lit) + 12 : -1]) for goal in problem.goal]
    assert numbers != sorted(numbers) == list(range(1, 13))
