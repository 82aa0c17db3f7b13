:- module(pyl_check_sources,
          [ check_sources/0
          ]).
:- use_module(library(check), [list_undefined/0, list_format_errors/0]).
:- use_module(library(filesex), [directory_member/3]).

/** <module> Load every source file, and warn of what the compiler lets pass

Domains are left out: they are data, which the loader reads like a user's file.
*/

%!  check_sources is det.
%
%   Run from the root of the checkout.

check_sources :-
    forall(directory_member(prolog, File, [recursive(true), extensions([pl]), exclude_directory(domains)]),
           load_files(File, [imports([]), if(not_loaded)])),
    list_undefined,
    list_format_errors.
