:- module(pyl_editing,
          [ rules/0,
            unsaved_changes/0,
            with_clause/3,              % +Origin, -Number, :Goal
            replace_clause/2            % +Number, +Clauses
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../explain/lines').
:- use_module('../policy/rules').
:- use_module('../policy/writing').
:- use_module('../world/errors').
:- use_module('../world/source').
:- use_module(commands).
:- use_module(launcher).
:- use_module(questions).
:- use_module(session).

/** <module> Commands that list, change and save the policy

An edit changes the policy's text, and the new text is installed as a file
would be. So comments and layout survive, and what is saved is what ran.
*/

pyl_commands:command("The policy", rules, "the clauses, with their numbers", pyl_editing:rules).
pyl_commands:command("The policy", try('Rule':Rule), "what a rule would do here; changes nothing",
                     pyl_editing:try(Rule)).
pyl_commands:command("The policy", add('Rule':Rule), "add a clause at the end", pyl_editing:edit(add(Rule))).
pyl_commands:command("The policy", add('N':Number, 'Rule':Rule), "... or before clause N",
                     pyl_editing:edit(add(Number, Rule))).
pyl_commands:command("The policy", replace('N':Number, 'Rule':Rule), "replace clause N",
                     pyl_editing:edit(replace(Number, Rule))).
pyl_commands:command("The policy", remove('N':Number), "remove clause N", pyl_editing:edit(remove(Number))).
pyl_commands:command("The policy", reload, "read the file again, and keep the state", pyl_editing:reload).
pyl_commands:command("The policy", load_policy('File':File), "... or read another", pyl_editing:load_policy(File)).
pyl_commands:command("The policy", save, "write the policy to its file", pyl_editing:save).
pyl_commands:command("The policy", save('File':File), "... or to a new one", pyl_editing:save(File)).

:- meta_predicate with_clause(+, -, 0), without_place(0).
:- public try/1, edit/1, reload/0, load_policy/1, save/0, save/1.

%!  unsaved_changes is semidet.

unsaved_changes :-
    session(policy(Text, _)),
    \+ session(policy_file(_, Text)).

%!  rules is det.

rules :-
    findall(Number, policy_clause(Number, _), Numbers),
    (   Numbers == []
    ->  say(["The policy has no clauses. add(Rule) and load_policy(File) give it some."])
    ;   say(foldl(numbered_clause("  "), Numbers))
    ).

try(Rule) :-
    with_clause(Rule, Number, bindings(Number)).

%!  with_clause(+Origin, -Number, :Goal) is semidet.
%
%   Call Goal as if the policy ended with this clause, which is checked like any other.

with_clause(Clause, Number, Goal) :-
    aggregate_all(count, policy_clause(_, _), Count),
    Number is Count + 1,
    edited_policy(add(Clause), Policy),
    without_place(supposing([Policy], Goal)).

%!  replace_clause(+Number, +Clauses:list) is det.
%
%   Clauses are in the learner's form.

replace_clause(Number, Clauses) :-
    apply_edit(replace(Number, Clauses)).

edit(Edit) :-
    apply_edit(Edit),
    rules.

apply_edit(Edit) :-
    edited_policy(Edit, Policy),
    without_place(change_session([Policy])).

% An error in a typed rule is at no line of the user's file.
without_place(Goal) :-
    catch(Goal, pylearner_error(_, Cause), refuse(nowhere, Cause)).

edited_policy(Edit, policy(New, Source)) :-
    session(policy(Old, Source)),
    splice(Edit, Old, From, To, Inserted),
    sub_string(Old, 0, From, _, Before),
    sub_string(Old, To, _, 0, After),
    atomics_to_string([Before, Inserted, After], New).

splice(add(Rule), Text, End, End, Inserted) :-
    string_length(Text, End),
    (   ( End =:= 0 ; string_concat(_, "\n", Text) ) -> Gap = "" ; Gap = "\n" ),
    written(Rule, Written),
    atomics_to_string([Gap, Written, "\n"], Inserted).
splice(add(Number, Rule), Text, From, From, Inserted) :-
    clause_span(Text, Number, From, _),
    written(Rule, Written),
    string_concat(Written, "\n", Inserted).
splice(replace(Number, Rule), Text, From, To, Written) :-
    clause_span(Text, Number, From, To),
    written(Rule, Written).
splice(remove(Number), Text, From, To, "") :-
    clause_span(Text, Number, From, End),
    (   sub_string(Text, End, 1, _, "\n") -> To is End + 1 ; To = End ).

written(clause((:- Directive), _, _), Written) :-
    !,
    format(string(Written), ':- ~q.', [Directive]).
written(Typed, Written) :-
    (   is_list(Typed) -> Clauses = Typed ; authored(Typed, Clause), Clauses = [Clause] ),
    maplist(clause_text, Clauses, Texts),
    atomic_list_concat(Texts, '\n', Written).

% The characters of clause Number, with its full stop.
clause_span(Text, Number, From, To) :-
    setup_call_cleanup(open_string(Text, Stream), span(Stream, Number, From, To), close(Stream)).

span(Stream, Number, From, To) :-
    read_term(Stream, Term, [term_position(Start), quasi_quotations(_), module(system)]),
    (   clause_parts(Term, _, _) -> Left is Number - 1 ; Left = Number ),
    (   Left =:= 0
    ->  stream_position_data(char_count, Start, From),
        character_count(Stream, To)
    ;   span(Stream, Left, From, To)
    ).

reload :-
    policy_file(File),
    load_policy(File).

load_policy(File) :-
    ask_launcher([read, File], Text),
    unsaved_lines(Text, Dropped),
    change_session([policy(Text, File), policy_file(File, Text)]),
    (   Dropped == [] -> true ; say(( ["These unsaved lines were dropped:"], Dropped, [""] )) ),
    rules.

unsaved_lines(Loaded, Lines) :-
    session(policy(Current, _)),
    session(policy_file(_, Saved)),
    maplist(text_lines, [Current, Saved, Loaded], [CurrentLines, SavedLines, LoadedLines]),
    append(SavedLines, LoadedLines, Kept),
    subtract(CurrentLines, Kept, Lines).

text_lines(Text, Lines) :-
    split_string(Text, "\n", "", Lines).

save :-
    policy_file(File),
    save(File).

save(File) :-
    session(policy(Text, _)),
    (   session(policy_file(File, Replaceable)) -> true ; Replaceable = null ),
    ask_launcher([write, File, Text, Replaceable], _),
    change_session([policy(Text, File), policy_file(File, Text)]),
    say(line('Saved ~w.', [File])).

policy_file(File) :-
    session(policy_file(File, _)),
    (   File == none -> refuse(nowhere, no_policy_file) ; true ).

pyl_errors:cause(no_policy_file) -->
    ['the policy has no file yet; name one with save("FILE") or load_policy("FILE")'].
