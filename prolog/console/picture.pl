:- module(pyl_picture,
          [ state_picture//0,
            fact_lines//1               % +Facts
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('../explain/lines').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> A state in text
*/

page_width(78).

%!  state_picture// is det.
%
%   The domain's columns where it offers them, else the facts that actions change.

state_picture -->
    (   { hook(picture_columns(Columns)), Columns = [_|_], maplist(is_list, Columns) }
    ->  { maplist(boxed_column, Columns, Boxed), wrapped(Boxed, Shelves) },
        foldl(shelf, Shelves),
        legend
    ;   { current_fluents(Fluents) },
        fact_lines(Fluents)
    ).

boxed_column(Column, Width-Boxes) :-
    maplist(box, Column, Boxes),
    maplist(string_length, Boxes, Widths),
    max_list([3|Widths], Width).

% The empty name leaves a gap.
box(Object, Box) :-
    (   Object == '' -> Box = "" ; format(string(Box), '[~q]', [Object]) ).

legend -->
    (   { hook(picture_legend(Names, Caption)), is_list(Names), maplist(atomic, [Caption|Names]) }
    ->  { atomic_list_concat(Names, ', ', Joined), maplist(atom_string, [Joined, Caption], [Columns, Sentence]) },
        (   { Names == [] } -> [] ; line('Columns: ~w.', [Columns]) ),
        (   { Sentence == "" } -> [] ; [Sentence] )
    ;   []
    ).

shelf(Columns) -->
    { aggregate_all(max(Height), ( member(_-Boxes, Columns), length(Boxes, Height) ), Top),
      findall(Row, ( between(1, Top, Down), Level is Top + 1 - Down, row(Columns, Level, Row) ), Rows),
      aggregate_all(sum(Width + 1), member(Width-_, Columns), Span),
      End is Span + 2,
      format(string(Floor), ' ~`=t~*|', [End])
    },
    Rows, [Floor].

row(Columns, Level, Row) :-
    maplist(cell(Level), Columns, Cells),
    atomic_list_concat(["|"|Cells], ' ', Padded),
    split_string(Padded, "", " ", [Trimmed]),
    string_concat("|", Rest, Trimmed),
    string_concat(" ", Rest, Row).

cell(Level, Width-Boxes, Cell) :-
    (   nth1(Level, Boxes, Box) -> true ; Box = "" ),
    format(string(Cell), '~t~w~t~*|', [Box, Width]).

%!  fact_lines(+Facts:list)// is det.
%
%   Facts, with each predicate on lines of its own.

fact_lines(Facts) -->
    { map_list_to_pairs(indicator, Facts, Keyed), msort(Keyed, Sorted), group_pairs_by_key(Sorted, Groups) },
    foldl(predicate_lines, Groups).

predicate_lines(_-Facts) -->
    { maplist(measured, Facts, Words), wrapped(Words, Rows) },
    foldl(fact_row, Rows).

measured(Fact, Width-Text) :-
    value_text(Fact, Text),
    string_length(Text, Length),
    Width is Length + 1.

fact_row(Words) -->
    { pairs_values(Words, Texts), atomic_list_concat([''|Texts], '  ', Joined), atom_string(Joined, Row) },
    [Row].

% Rows of Width-Item pairs, each as long as fits the page.
wrapped([], []).
wrapped([Width-Item|Items], [[Width-Item|Row]|Rows]) :-
    page_width(Page),
    Room is Page - Width - 2,
    fitting(Items, Room, Row, Rest),
    wrapped(Rest, Rows).

fitting([Width-Item|Items], Room, [Width-Item|Row], Rest) :-
    Left is Room - Width - 1,
    Left >= 0,
    !,
    fitting(Items, Left, Row, Rest).
fitting(Rest, _, [], Rest).
