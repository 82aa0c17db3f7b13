:- module(pyl_places,
          [ checking_file/3,            % +Text, +Source, :Goal
            pinpointing/3               % +Text, +Source, :Goal
          ]).
:- use_module(library(lists)).
:- use_module(limits).
:- use_module(source).
:- use_module(syntax).

/** <module> The line of an offending term

Checks know only the line where a clause starts. Keeping every term's position
would slow all reading, so the text is read again once something is refused.
*/

:- meta_predicate checking_file(+, +, 0), pinpointing(+, +, 0).

%!  checking_file(+Text, +Source, :Goal) is semidet.
%
%   As pinpointing/3, for a Goal that reads Text, within limits that grow with its length.

checking_file(Text, Source, Goal) :-
    string_length(Text, Length),
    inference_limit(Base),
    Inferences is Base + 30 * Length,
    pinpointing(Text, Source, within_limits(Source, Inferences, Goal)).

%!  pinpointing(+Text, +Source, :Goal) is semidet.
%
%   Call Goal. Where it refuses a clause of Source, which holds Text, for a term
%   inside that clause, refuse the line of that term instead.

pinpointing(Text, Source, Goal) :-
    catch(Goal, pylearner_error(Source:Start, Cause), refuse_precisely(Text, Source:Start, Cause)).

refuse_precisely(Text, Source:Start, Cause) :-
    (   culprit(Cause, Culprit),
        catch(clause_layout(Text, Start, Term, Layout), error(_, _), fail),
        offset_of(Culprit, Term, Layout, Offset)
    ->  line_at(Text, Offset, Line)
    ;   Line = Start
    ),
    throw(pylearner_error(Source:Line, Cause)).

% A cause's arguments are the terms that it quotes, or lists of them among words.
culprit(Cause, Culprit) :-
    Cause =.. [Name|Arguments],
    \+ memberchk(Name, [syntax, nested_too_deeply, empty_brackets, repeated_section, raised]),
    (   member(Culprit, Arguments), \+ is_list(Culprit), Culprit \= '$VAR'(_)
    ;   member(Words, Arguments), is_list(Words), member(Culprit, Words), compound(Culprit)
    ;   member(Culprit, Arguments)
    ).

offset_of(Culprit, Term, Layout, Offset) :-
    (   Term == Culprit
    ->  arg(1, Layout, Offset)
    ;   inner_layout(Layout, Term, Part, PartLayout),
        offset_of(Culprit, Part, PartLayout, Offset)
    ).

inner_layout(parentheses_term_position(_, _, Layout), Term, Term, Layout).
inner_layout(term_position(_, _, _, _, Layouts), Term, Part, Layout) :-
    compound_name_arguments(Term, _, Parts),
    alongside(Parts, Layouts, Part, Layout).
inner_layout(list_position(_, _, Layouts, _), Parts, Part, Layout) :-
    alongside(Parts, Layouts, Part, Layout).

alongside([Part|_], [Layout|_], Part, Layout).
alongside([_|Parts], [_|Layouts], Part, Layout) :-
    alongside(Parts, Layouts, Part, Layout).
