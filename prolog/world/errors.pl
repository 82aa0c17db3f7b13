:- module(pyl_errors,
          [ refuse/2,                   % +Place, +Cause
            refuse/3,                   % +Place, +Cause, +VariableNames
            error_text/2,               % +Error, -Text
            quoted//1,                  % +Term
            nearest_name//2             % +Indicator, +Known
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- autoload(library(isub), [isub/4]).

/** <module> Errors in users' input

An error is the term pylearner_error(Place, Cause). Place is `File:Line`, a
file name, or `nowhere`. Each module words its own causes, as clauses of
pyl_errors:cause//1.
*/

:- multifile cause//1, prolog:message//1.

%!  refuse(+Place, +Cause) is det.
%!  refuse(+Place, +Cause, +VariableNames) is det.
%
%   Throw the error, showing variables under the names that the user gave them.

refuse(Place, Cause) :-
    refuse(Place, Cause, []).

refuse(Place, Cause, Names) :-
    maplist(bind_name, Names),
    term_variables(Cause, Unnamed),
    maplist(=('$VAR'('_')), Unnamed),
    throw(pylearner_error(Place, Cause)).

bind_name(Name = Variable) :-
    ignore(Variable = '$VAR'(Name)).

%!  error_text(+Error, -Text:string) is det.
%
%   Text words Error, one of ours or one of Prolog's.

error_text(Error, Text) :-
    phrase(message_lines(Error), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    split_string(Printed, "", "\n", [Text]).

message_lines(error(Formal, _)) -->
    !,
    prolog:translate_message(error(Formal, _)).
message_lines(Error) -->
    prolog:translate_message(Error).

prolog:message(pylearner_error(Place, Cause)) -->
    place(Place),
    cause(Cause).

place(nowhere) --> !.
place(File:Line) --> !, ['~w:~w: '-[File, Line]].
place(File) --> ['~w: '-[File]].

%!  quoted(+Term)// is det.
%
%   Term as a message shows it, cut short where it is huge.

quoted(Term) -->
    ['~W'-[Term, [quoted(true), numbervars(true), spacing(next_argument), max_depth(16)]]].

%!  nearest_name(+Indicator, +Known:list)// is det.
%
%   Suggest the member of Known that Name/Arity is most likely a slip for.

nearest_name(Name/_, Known) -->
    { findall(Score-(Other/Arity), ( member(Other/Arity, Known), likeness(Name, Other, Score) ), Scored),
      max_member(Best-Nearest, Scored),
      Best >= 0.6
    },
    !,
    [' (did you mean ~q?)'-[Nearest]].
nearest_name(_, _) --> [].

% Shared substrings miss swapped letters in a short name, so shared letters count too.
likeness(Name, Other, Score) :-
    isub(Name, Other, Substrings, [normalize(true), zero_to_one(true)]),
    maplist(letters, [Name, Other], [Letters, OtherLetters]),
    intersection(Letters, OtherLetters, Shared),
    union(Letters, OtherLetters, All),
    maplist(length, [Shared, All], [SharedCount, AllCount]),
    Score is max(Substrings, 0.9 * SharedCount / max(1, AllCount)).

letters(Name, Letters) :-
    downcase_atom(Name, Lower),
    atom_chars(Lower, Characters),
    sort(Characters, Letters).
