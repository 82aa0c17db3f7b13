:- module(pyl_codes,
          [ with_codebook/2,            % -Book, :Goal
            new_codebook/1,             % -Book
            forget_codebook/1,          % +Book
            book_size/2,                % +Book, -Bits
            note_loaded/2,              % +Book, -Code
            state_code/4,               % +Book, +Facts, -Statics, -Code
            code_after/5,               % +Book, +Code, +Adds, +Deletes, -Next
            enter_world/2,              % +Book, +Statics
            enter_state/2,              % +Book, +Code
            coded_facts/2               % +Book, -Facts
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../world/caches').
:- use_module('../world/domain').
:- use_module('../world/predicates').
:- use_module('../world/state').

/** <module> States as integers

A state's code has one bit for each fluent that holds, which lets a graph keep
very many states. A codebook gives out the bits as facts are first met. It is
the mutable term book(BitOfFact, FactOfBit, Count, CodeInDatabase).
*/

:- set_prolog_flag(optimise, true).
:- meta_predicate with_codebook(-, 0).

%!  with_codebook(-Book, :Goal) is semidet.

with_codebook(Book, Goal) :-
    setup_call_cleanup(new_codebook(Book), once(Goal), forget_codebook(Book)).

%!  new_codebook(-Book) is det.
%!  forget_codebook(+Book) is det.

new_codebook(book(Bits, Facts, 0, 0)) :-
    trie_new(Bits),
    trie_new(Facts).

forget_codebook(book(Bits, Facts, _, _)) :-
    trie_destroy(Bits),
    trie_destroy(Facts).

%!  book_size(+Book, -Bits) is det.
%
%   No code is longer than Bits. A counter makes that grow with every new value.

book_size(book(_, _, Count, _), Count).

%!  note_loaded(+Book, -Code) is det.
%
%   Code is that of the loaded state, from which enter_state/2 will start.

note_loaded(Book, Code) :-
    current_fluents(Fluents),
    set_bits(Fluents, Book, 0, Code, _),
    nb_setarg(4, Book, Code).

fact_bit(Book, Fact, Bit) :-
    Book = book(Bits, Facts, Count, _),
    (   trie_lookup(Bits, Fact, Bit)
    ->  true
    ;   literal_kind(Fact, fluent),
        Bit = Count,
        trie_insert(Bits, Fact, Bit),
        trie_insert(Facts, Bit, Fact),
        Next is Count + 1,
        nb_setarg(3, Book, Next)
    ).

%!  state_code(+Book, +Facts, -Statics:ordset, -Code) is det.
%
%   Split a problem's start into the facts that never change and the code of the
%   rest, which includes the domain's own fluents.

state_code(Book, Facts, Statics, Code) :-
    findall(Fact, ( domain_fact(Fact), literal_kind(Fact, fluent) ), All, Facts),
    set_bits(All, Book, 0, Code, Others),
    sort(Others, Statics).

set_bits([], _, Code, Code, []).
set_bits([Fact|Facts], Book, Code0, Code, Statics) :-
    (   fact_bit(Book, Fact, Bit)
    ->  Wider is Code0 \/ (1 << Bit),
        set_bits(Facts, Book, Wider, Code, Statics)
    ;   Statics = [Fact|More],
        set_bits(Facts, Book, Code0, Code, More)
    ).

%!  code_after(+Book, +Code, +Adds, +Deletes, -Next) is det.

code_after(Book, Code, Adds, Deletes, Next) :-
    set_bits(Deletes, Book, 0, Gone, _),
    Kept is Code xor (Code /\ Gone),
    set_bits(Adds, Book, Kept, Next, _).

%!  enter_world(+Book, +Statics) is det.
%!  enter_state(+Book, +Code) is det.
%
%   Load the facts that never change, and then any state among them.

enter_world(Book, Statics) :-
    load_state(Statics),
    forget_caches(_),
    state_code(Book, [], _, Code),
    nb_setarg(4, Book, Code).

enter_state(Book, Code) :-
    Book = book(_, Facts, _, Loaded),
    Changed is Loaded xor Code,
    flip(Changed, Code, Facts),
    nb_setarg(4, Book, Code).

flip(0, _, _) :- !.
flip(Changed, Code, Facts) :-
    Bit is lsb(Changed),
    trie_lookup(Facts, Bit, Fact),
    (   getbit(Code, Bit) =:= 1 -> add_fact(Fact) ; remove_fact(Fact) ),
    Rest is Changed /\ (Changed - 1),
    flip(Rest, Code, Facts).

%!  coded_facts(+Book, -Facts:list) is det.
%
%   The fact of each bit, from the lowest.

coded_facts(book(_, FactOfBit, Count, _), Facts) :-
    Last is Count - 1,
    findall(Fact, ( between(0, Last, Bit), trie_lookup(FactOfBit, Bit, Fact) ), Facts).
