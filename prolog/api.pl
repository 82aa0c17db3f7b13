:- module(pyl_api,
          [ serve/2                     % +Request, -Reply
          ]).
:- use_module(api/reply).
:- use_module(world/errors).
:- use_module(world/limits).

/** <module> All that Python may call

A request names a file under api/ and one of its exports, without the last
argument, which is the answer. Files are loaded when first asked for, so each
command loads only what it uses. The reply is JSON with one key: `answer`,
`refused` (bad input), `fault` (a bug of ours) or `interrupted`.

    ?- serve("request(world, goal_names)", Reply).
    Reply = "{\"answer\":[\"stack\",\"unstack\"]}".
*/

:- set_prolog_flag(debug_on_error, false).
:- set_prolog_flag(stack_limit, 400 000 000).
% Every step erases clauses, and handing them to another thread costs more than freeing them here.
:- set_prolog_gc_thread(false).
:- initialization(start_watchdog).

%!  serve(+Request:string, -Reply:string) is det.

serve(Request, Reply) :-
    catch(( isolated(interruptible(answer(Request, Answer)))
          ->  Result = _{answer: Answer}
          ;   Result = _{fault: "the request failed"}
          ),
          Error,
          error_result(Error, Result)),
    with_output_to(string(Reply), write_json(Result)).

:- meta_predicate isolated(0), interruptible(0).
:- public interrupt/0.

% A signal that throws just as call_with_inference_limit/3 ends leaves that limit in force, for a later request
% to run into. This outer limit is never reached, and clears any such limit when it ends.
isolated(Goal) :-
    call_with_inference_limit(Goal, 1 000 000 000 000 000, Result),
    !,
    (   Result == inference_limit_exceeded -> throw(error(resource_error(inferences), _)) ; true ).

interruptible(Goal) :-
    b_setval(pyl_interruptible, true),
    call(Goal),
    b_setval(pyl_interruptible, false).

% Python sends this on Ctrl-C. It may arrive late, when it must not hit the reply.
interrupt :-
    (   nb_current(pyl_interruptible, true) -> throw(pylearner_interrupt) ; true ).

answer(Request, Answer) :-
    term_string(request(Service, Goal), Request, [double_quotes(string), module(system)]),
    atom_concat(pyl_api_, Service, Module),
    (   module_property(Module, file(_)) -> true ; sig_atomic(load_service(Service)) ),
    call(Module:Goal, Answer).

load_service(Service) :-
    module_property(pyl_api, file(Here)),
    file_directory_name(Here, Folder),
    atomic_list_concat([Folder, '/api/', Service, '.pl'], File),
    load_files(File, [imports([])]).

error_result(pylearner_interrupt, _{interrupted: true}) :- !.
error_result(error(resource_error(_), _), _{refused: "the input needs more memory or time than the limits allow"}) :- !.
error_result(Error, Result) :-
    error_text(Error, Text),
    (   Error = pylearner_error(_, _) -> Result = _{refused: Text} ; Result = _{fault: Text} ).
