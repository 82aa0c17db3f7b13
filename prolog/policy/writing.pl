:- module(pyl_writing,
          [ clause_text/2,              % +Clause, -Text
            condition_text/2,           % +Condition, -Text
            policy_body/2,              % +Body, -PolicyBody
            learner_body/2              % +PolicyBody, -Body
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/conditions').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module(rules).

/** <module> Rules as terms, and as the text of a policy

The learner's rule is the term rule(Goal, Action, Conditions). Its conditions
are in the domain's language, and a word of the policy language is marked, as in
@(achieve(clear(A), Action)). In a policy's text it is the other way round:
a domain's predicate that clashes with such a word is marked fact(Literal).

Variables get canonical names, so equal rules have equal texts.

    ?- clause_text(rule(clear(P), moveFloor(Q), [above(Q, P), clear(Q)]), Text).
    Text = "achieve(clear(A), moveFloor(X)) :- above(X, A), clear(X).".
*/

line_width(100).

%!  clause_text(+Clause, -Text:string) is det.
%
%   Clause is a rule/3 term, or (Head :- Body) for an order or a definition. The body @(table) stands for a directive.

clause_text((Head :- Body), Text) :-
    Body == @(table),
    !,
    functor(Head, Name, Arity),
    format(string(Text), ':- table ~q.', [Name/Arity]).
clause_text(Clause, Text) :-
    copy_term(Clause, Copy),
    head_and_conditions(Copy, Head, Marked),
    choose_names(Head, Marked),
    maplist(policy_body, Marked, Conditions),
    literal_text(Head, HeadText),
    maplist(nested_text, Conditions, Texts),
    layout(HeadText, Texts, Text).

head_and_conditions(rule(Goal, Action, Conditions), achieve(Goal, Action), Conditions) :- !.
head_and_conditions((Head :- Body), Head, Conditions) :- !, conjuncts(Body, Conditions).
head_and_conditions(Head, Head, []).

%!  policy_body(+Body, -PolicyBody) is det.
%
%   PolicyBody is the learner's Body in the policy's language.

policy_body(Body, PolicyBody) :-
    map_literals(policy_literal, Body, PolicyBody).

policy_literal(@(Word), Word) :- !.
policy_literal(Literal, fact(Literal)) :-
    policy_word(Literal),
    literal_kind(Literal, _),
    !.
policy_literal(Literal, Literal).

%!  learner_body(+PolicyBody, -Body) is det.
%
%   The reverse of policy_body/2.

learner_body(PolicyBody, Body) :-
    map_literals(learner_literal, PolicyBody, Body).

learner_literal(true, true) :- !.
learner_literal(fact(Literal), Literal) :- !.
learner_literal(Word, @(Word)) :- policy_word(Word), !.
learner_literal(Literal, Literal).

layout(Head, [], Text) :-
    !,
    string_concat(Head, ".", Text).
layout(Head, Conditions, Text) :-
    atomic_list_concat(Conditions, ', ', Body),
    format(string(OneLine), '~w :- ~w.', [Head, Body]),
    line_width(Width),
    (   string_length(OneLine, Length), Length =< Width
    ->  Text = OneLine
    ;   Conditions = [First|Rest],
        foldl(fill_line, Rest, [First], Reversed),
        reverse(Reversed, Lines),
        atomic_list_concat(Lines, ',\n    ', Filled),
        format(string(Text), '~w :-~n    ~w.', [Head, Filled])
    ).

fill_line(Condition, [Line|Lines], Filled) :-
    atomic_list_concat([Line, ', ', Condition], Longer),
    line_width(Width),
    (   atom_length(Longer, Length), Length + 5 =< Width
    ->  Filled = [Longer|Lines]
    ;   Filled = [Condition, Line|Lines]
    ).

%!  condition_text(+Condition, -Text:string) is det.
%
%   Variables must already be '$VAR'(Name) terms.

condition_text(Condition, Text) :-
    (   infix(Condition, Left, Glue, Right)
    ->  side_text(Condition, Left, LeftText),
        side_text(Condition, Right, RightText),
        atomics_to_string([LeftText, Glue, RightText], Text)
    ;   Condition = (\+ Negated)
    ->  nested_text(Negated, Inner),
        string_concat("\\+ ", Inner, Text)
    ;   literal_text(Condition, Text)
    ).

infix((Left, Right), Left, ", ", Right).
infix((Left ; Right), Left, " ; ", Right).
infix((Left -> Right), Left, " -> ", Right).

% Brackets are left out only where they cannot matter: a conjunction inside, or the same operator to the right.
side_text(Whole, Side, Text) :-
    (   ( Side = (_, _) ; Whole = (_ ; _), ( Side = (_ -> _) ; arg(2, Whole, Right), Right == Side ) )
    ->  condition_text(Side, Text)
    ;   nested_text(Side, Text)
    ).

nested_text(Condition, Text) :-
    condition_text(Condition, Bare),
    (   infix(Condition, _, _, _) -> atomics_to_string(["(", Bare, ")"], Text) ; Text = Bare ).

literal_text(Literal, Text) :-
    (   Literal =.. [Name, Left, Right], current_op(700, xfx, Name)
    ->  written(Left, 699, LeftText),
        written(Right, 699, RightText),
        atomics_to_string([LeftText, " ", Name, " ", RightText], Text)
    ;   compound(Literal), Literal \= '$VAR'(_), \+ is_list(Literal), \+ symbolic(Literal)
    ->  Literal =.. [Name|Arguments],
        (   ( policy_word(Literal) ; memberchk(Name, [findall, forall, aggregate_all, once]) )
        ->  maplist(nested_text, Arguments, Texts)
        ;   maplist(argument_text, Arguments, Texts)
        ),
        atomic_list_concat(Texts, ', ', Inside),
        format(string(Text), '~q(~w)', [Name, Inside])
    ;   written(Literal, 699, Text)
    ).

symbolic(Term) :-
    functor(Term, Name, _),
    sub_atom(Name, 0, 1, _, First),
    char_type(First, prolog_symbol).

argument_text(Argument, Text) :-
    written(Argument, 999, Text).

written(Term, Priority, Text) :-
    (   atom(Term), current_op(_, _, Term)
    ->  format(string(Text), '(~q)', [Term])
    ;   format(string(Text), '~W',
               [Term, [quoted(true), numbervars(true), spacing(next_argument), priority(Priority)]])
    ).

% A variable is named after its type where the domain has types. Otherwise the
% goal's are A, B, ... and the rest X, Y, ..., as in the literature.
choose_names(Head, Conditions) :-
    term_singletons(Head-Conditions, Singletons),
    maplist(=('$VAR'('_')), Singletons),
    (   Head = achieve(Goal, Action) -> ignore(Action = '$VAR'('Action')) ; Head = before(_, _) -> Goal = Head ; true ),
    term_variables(Head-Conditions, Variables),
    maplist(wanted_name(Goal, Head-Conditions), Variables, Wanted),
    foldl(give_name, Variables, Wanted, ['Action'], _).

wanted_name(Goal, Clause, Variable, Wanted) :-
    (   variable_type(Clause, Variable, Type),
        atom_codes(Type, Codes),
        include(ascii_letter, Codes, [Initial|Letters])
    ->  atom_codes(Lower, [Initial]),
        upcase_atom(Lower, Upper),
        format(atom(Name), '~w~s', [Upper, Letters]),
        Wanted = [Name]
    ;   occurs_in(Goal, Variable)
    ->  Wanted = ['A', 'B', 'C', 'D', 'E']
    ;   Wanted = ['X', 'Y', 'Z', 'W', 'V', 'U']
    ).

ascii_letter(Code) :-
    between(0'a, 0'z, Code).

variable_type(Clause, Variable, Type) :-
    literal_kind(type_implied_by(_, _), background),
    findall(Name,
            ( inner_term(Clause, Literal),
              (   hook(type_implied_by(Condition, Literal))
              ;   Condition = Literal, \+ \+ hook(type_implied_by(Literal, _))
              ),
              Condition =.. [Name, Typed],
              Typed == Variable
            ),
            Types),
    member(Type, Types),
    \+ ( member(Other, Types), Wide =.. [Type, X], Narrow =.. [Other, X], Other \== Type,
         hook(type_implied_by(Wide, Narrow)) ),
    !.

inner_term(Term, Inner) :-
    compound(Term),
    (   Inner = Term ; arg(_, Term, Argument), inner_term(Argument, Inner) ).

give_name('$VAR'(Name), Wanted, Taken, [Name|Taken]) :-
    (   member(Name, Wanted)
    ;   Wanted = [Stem|_], between(2, inf, Number), atom_concat(Stem, Number, Name)
    ),
    \+ memberchk(Name, Taken),
    !.
