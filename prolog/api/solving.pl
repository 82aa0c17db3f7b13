:- module(pyl_api_solving,
          [ use_policy/3,               % +Text, +Source, -Answer
            solve/4,                    % +Problem, +Seed, +MaxSteps, -Answer
            act/2,                      % +Situation, -Answer
            packed_actions/2,           % +Actions, -Packed
            fits/2,                     % +Problems, -Answer
            trials/4                    % +Batch, +Seeds, +MaxSteps, -Results
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../policy/agenda').
:- use_module('../policy/episode').
:- use_module('../policy/rules').
:- use_module('../world/compile').
:- use_module('../world/domain').
:- use_module('../world/observation').
:- use_module('../world/source').
:- use_module('../world/state').

/** <module> Python's calls that run a finished policy
*/

%!  use_policy(+Text, +Source, -Answer) is det.

use_policy(Text, Source, true) :-
    install_policy(Text, Source).

%!  solve(+Problem, +Seed, +MaxSteps, -Answer:dict) is det.
%
%   Answer has the outcome, the cost or null, and the packed actions.
%   After a failure it also has the last state's fluents and the unmet goals.

solve(Problem, Seed, MaxSteps, Answer) :-
    check_fit([Problem]),
    follow_policy(Problem, Seed, MaxSteps, Steps, Outcome),
    (   episode_cost(Cost) -> true ; Cost = null ),
    (   length(Steps, Length), Length > 10 000 -> garbage_collect, trim_stacks ; true ),
    packed_actions(Steps, Actions),
    outcome_parts(Outcome, Name, Constraint),
    (   Outcome == solved
    ->  State = [], Unmet = []
    ;   current_fluents(Fluents),
        maplist(term_text, Fluents, State),
        findall(Text, ( problem_goal(Goal, _), \+ holds(Goal), term_text(Goal, Text) ), Unmet)
    ),
    Answer = _{outcome: Name, constraint: Constraint, cost: Cost, actions: Actions, state: State, unmet: Unmet}.

%!  act(+Situation, -Answer) is det.
%
%   Answer is the policy's next action, packed, or null. Situation is a checked problem, or else
%   listed(Source, Facts, Goals) or observed(Source, Facts, Goals).

act(Situation, Answer) :-
    situation(Situation, Problem),
    check_fit([Problem]),
    (   Problem = problem(_, Goals), first_action(Goals, Action) -> packed_actions([Action], Answer) ; Answer = null ).

situation(problem(Init, Goals), problem(Init, Goals)) :- load_state(Init).
situation(listed(Source, Facts, Goals), Problem) :- listed_problem(Source, Facts, Goals, Problem).
situation(observed(Source, Facts, Goals), Problem) :- observed_problem(Source, Facts, Goals, Problem).

%!  fits(+Problems, -Answer) is det.
%
%   Refuse a policy that uses a predicate which one of Problems cannot account for.

fits(Problems, true) :-
    check_fit(Problems).

%!  packed_actions(+Actions:list, -Packed:list) is det.
%
%   Packed is [Texts, Numbers, Words], which stays small for a long plan. Texts ends each action's
%   text with DEL, which quoting always escapes and JSON never does. Numbers has each action's arity,
%   and then the places of its name and arguments in Words, from 0.

packed_actions(Actions, [Texts, Numbers, Words]) :-
    with_output_to(string(Texts), forall(member(Action, Actions), ( write_term_text(Action), put_code(127) ))),
    trie_new(Places),
    with_output_to(string(Numbers), findall(Word, ( member(Action, Actions), new_word(Places, Action, Word) ), Words)),
    trie_destroy(Places).

% Writes the action's numbers as it goes. Backtracking leaves no garbage.
new_word(Places, Action, Word) :-
    Action =.. Parts,
    functor(Action, _, Arity),
    format(' ~d', [Arity]),
    member(Term, Parts),
    (   trie_lookup(Places, Term, Place)
    ->  format(' ~d', [Place]), fail
    ;   trie_property(Places, value_count(Place)), trie_insert(Places, Term, Place), format(' ~d', [Place])
    ),
    word(Term, Word).

word(Term, Word) :-
    (   ( atom(Term) ; integer(Term) ) -> atom_string(Term, Word) ; term_text(Term, Word) ).

%!  trials(+Batch, +Seeds:list, +MaxSteps, -Results:string) is det.
%
%   Batch is batch(Variables, Facts, Problems), where the problems have a variable
%   in place of each fact. Results has three words for each run: its outcome, its
%   steps and its cost. Writing a JSON list would cost a tenth of a short episode.

trials(batch(Facts, Facts, Problems), Seeds, MaxSteps, Results) :-
    check_fit(Problems),
    pairs_keys_values(Runs, Problems, Seeds),
    findall(Word,
            ( member(Problem-Seed, Runs),
              follow_policy(Problem, Seed, MaxSteps, Steps, Outcome),
              functor(Outcome, Name, _),
              length(Steps, Length),
              (   episode_cost(Cost) -> true ; Cost = Length ),
              member(Word, [Name, Length, Cost])
            ),
            Words),
    atomic_list_concat(Words, ' ', Joined),
    atom_string(Joined, Results).
