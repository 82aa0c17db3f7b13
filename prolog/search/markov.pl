:- module(pyl_search_markov, []).
:- reexport('../world/markov').

/** <module> The former place of pyl_markov, from which tests/prolog/search.plt imports it
*/
